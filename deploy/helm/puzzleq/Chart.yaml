apiVersion: v2
name: puzzleq
description: Workers and the HTTP service of puzzleq, for a Kafka that you already have
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"
