from warlog_streams.settings import Port, Secret, ServiceSettings


class NotifierSettings(ServiceSettings):
    token_secret: Secret
    host: str = "127.0.0.1"
    port: Port = 8081
