# Prometheus rules for puzzleq. They take each value of the label `namespace` for one deployment, and work with no such label too.
groups:
  - name: puzzleq
    rules:
      # The other rules need a process that reports. Drop this one if you scale workers to zero and run no HTTP service.
      # The last line is for a deployment that has never come up, or has been down for a day.
      - alert: PuzzleqDown
        expr: |
          count by (namespace) (count_over_time(puzzleq_lag[1d]) or count_over_time(puzzleq_jobs_unfinished[1d]))
            unless count by (namespace) (puzzleq_lag or puzzleq_jobs_unfinished)
          or absent(count_over_time(puzzleq_lag[1d]) or count_over_time(puzzleq_jobs_unfinished[1d]))
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No worker and no HTTP service reports. They exit with status 3 if Kafka refuses their credentials; read their logs.

      # No workers is no fault while there is no work.
      - alert: PuzzleqNoWorkers
        expr: max by (namespace) (puzzleq_jobs_unfinished) > 0 unless count by (namespace) (puzzleq_lag)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Jobs wait and no worker reports. Start one, or check that the autoscaler watches every queue's topics.

      # A search can take an hour and give no result meanwhile. If yours are shorter, shorten this.
      - alert: PuzzleqStalled
        expr: sum by (namespace) (puzzleq_lag > 0) and sum by (namespace) (rate(puzzleq_jobs_total[5m])) == 0
        for: 65m
        labels: {severity: critical}
        annotations:
          summary: Workers have jobs but gave no result for over an hour. Run `puzzleq workers`, and read their logs.

      # These two are NaN while Kafka is away or refuses us, and only NaN differs from itself.
      - alert: PuzzleqKafkaAway
        expr: count by (namespace, instance) (puzzleq_lag != puzzleq_lag or puzzleq_jobs_unfinished != puzzleq_jobs_unfinished)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A process gets no answer from Kafka. Check the brokers, the network and its credentials.

      # The second half is for a new worker whose job failed before its first scrape.
      - alert: PuzzleqJobsFailed
        expr: |
          count by (namespace) (
            increase(puzzleq_jobs_total{status="failed"}[15m]) > 0
            or (puzzleq_jobs_total{status="failed"} > 0 unless puzzleq_jobs_total offset 15m)
          )
        labels: {severity: warning}
        annotations:
          summary: Valid jobs have failed. Read their dead letters for the cause, and give workers more heap if it is memory.

      - alert: PuzzleqShortOfMemory
        expr: max by (namespace, instance) (puzzleq_memory_waiting) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Searches keep waiting for memory while their threads idle. Give workers more heap, or fewer threads.

      # Probes count as requests, so a failing /readyz shows here even with no clients.
      - alert: PuzzleqHttpErrors
        expr: |
          sum by (namespace) (rate(puzzleq_http_requests_seconds_count{status=~"5.."}[5m]))
            / sum by (namespace) (rate(puzzleq_http_requests_seconds_count[5m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of HTTP requests fail. For 503, check that ingest reaches Kafka; otherwise read its log.
