# Scaling down to zero, with Secrets that exist already.
kafka: {topicPrefix: lab, existingSecret: kafka-client}
ingest: {existingSecret: api-token}
keda:
  enabled: true
  queues: 3
  fastLag: 2000000
  authenticationRef: {name: kafka}
  metadata: {tls: enable, sasl: scram_sha512}
  behavior: {scaleDown: {selectPolicy: Disabled}}
