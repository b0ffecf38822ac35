ingest: {noAuth: true}
