apiVersion: v2
name: warlog
description: An open backend that referees war games on an immutable, verifiable log.
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.30.0-0"
