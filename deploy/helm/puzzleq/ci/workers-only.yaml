ingest: {enabled: false}
keda: {enabled: true, queues: 16}
