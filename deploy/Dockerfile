# From the repository's root: docker build --file deploy/Dockerfile --tag warlog:0.1.0 .
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN sh deploy/install.sh /opt/warlog

FROM python:3.11-slim
COPY --from=build /opt/warlog /opt/warlog
ENV PATH=/opt/warlog/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    WARLOG_HOST=0.0.0.0 \
    WARLOG_MONITOR_HOST=0.0.0.0
# The official image ships the standard library without bytecode, and the root is read-only.
RUN python -m compileall -q -x '/(site-packages|lib2to3|test)/' /usr/local/lib/python3.11
USER 10001:10001
WORKDIR /tmp
CMD ["warlog", "--help"]
