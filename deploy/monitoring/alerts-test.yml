# For `promtool test rules`. Each namespace is one case, and each query lists all the alerts that fire at its time.
rule_files: [alerts.yml]
tests:
  - name: jobs wait for a worker
    interval: 1m
    input_series:
      - {series: 'puzzleq_jobs_unfinished{namespace="stuck",instance="a"}', values: 5+0x20}
      - {series: 'puzzleq_jobs_unfinished{namespace="stuck",instance="b"}', values: 5+0x20}
      - {series: 'puzzleq_jobs_unfinished{namespace="asleep"}', values: 0+0x20}
      - {series: 'puzzleq_jobs_unfinished{namespace="waking"}', values: 5+0x20}
      - {series: 'puzzleq_lag{namespace="waking"}', values: _x4 5+0x16}
    promql_expr_test:
      - {expr: &firing 'count by (alertname, namespace) (ALERTS{alertstate="firing"})', eval_time: 9m}
      - expr: *firing
        eval_time: 11m
        exp_samples: [{labels: '{alertname="PuzzleqNoWorkers",namespace="stuck"}', value: 1}]

  - name: every process is down
    interval: 1m
    input_series:
      - {series: 'puzzleq_lag{namespace="down",lane="fast"}', values: 0+0x5 stale}
      - {series: 'puzzleq_jobs_unfinished{namespace="down"}', values: 0+0x5 stale}
      - {series: 'puzzleq_lag{namespace="scaled-to-zero",lane="fast"}', values: 0+0x5 stale}
      - {series: 'puzzleq_jobs_unfinished{namespace="scaled-to-zero"}', values: 0+0x30}
      - {series: 'puzzleq_lag{namespace="upgraded",lane="fast"}', values: 0+0x5 stale _x3 0+0x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m}
      - expr: *firing
        eval_time: 20m
        exp_samples: [{labels: '{alertname="PuzzleqDown",namespace="down"}', value: 1}]

  - name: no process has ever come up
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 12m
        exp_samples: [{labels: '{alertname="PuzzleqDown"}', value: 1}]

  - name: no results
    interval: 1m
    input_series:
      - {series: 'puzzleq_lag{namespace="stuck"}', values: 3+0x80}
      - {series: 'puzzleq_jobs_total{namespace="stuck",status="ok"}', values: 7+0x80}
      - {series: 'puzzleq_lag{namespace="idle"}', values: 0+0x80}
      - {series: 'puzzleq_jobs_total{namespace="idle",status="ok"}', values: 7+0x80}
      - {series: 'puzzleq_lag{namespace="long-searches"}', values: 3+0x80}
      - {series: 'puzzleq_jobs_total{namespace="long-searches",status="ok"}', values: 0+0x60 1+0x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 60m}
      - expr: *firing
        eval_time: 75m
        exp_samples: [{labels: '{alertname="PuzzleqStalled",namespace="stuck"}', value: 1}]

  - name: Kafka is away
    interval: 1m
    input_series:
      - {series: 'puzzleq_lag{namespace="away",lane="fast"}', values: 0 NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'puzzleq_lag{namespace="away",lane="slow"}', values: 0 NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'puzzleq_lag{namespace="restart",lane="fast"}', values: 0 NaN NaN 0 0 0 0 0}
      - {series: 'puzzleq_jobs_unfinished{namespace="refused"}', values: 0 NaN NaN NaN NaN NaN NaN NaN}
    promql_expr_test:
      - {expr: *firing, eval_time: 2m}
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - {labels: '{alertname="PuzzleqKafkaAway",namespace="away"}', value: 1}
          - {labels: '{alertname="PuzzleqKafkaAway",namespace="refused"}', value: 1}

  - name: failed jobs
    interval: 1m
    input_series:
      - {series: 'puzzleq_jobs_unfinished{namespace="up"}', values: 0+0x60}
      - {series: 'puzzleq_jobs_total{namespace="old-worker",status="failed"}', values: 0+0x20 1+0x30}
      - {series: 'puzzleq_jobs_total{namespace="new-worker",status="failed"}', values: _x20 1+0x30}
      - {series: 'puzzleq_jobs_total{namespace="bad-input",status="failed"}', values: 0+0x50}
      - {series: 'puzzleq_jobs_total{namespace="bad-input",status="invalid"}', values: 0+9x50}
    promql_expr_test:
      - expr: *firing
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="PuzzleqJobsFailed",namespace="old-worker"}', value: 1}
          - {labels: '{alertname="PuzzleqJobsFailed",namespace="new-worker"}', value: 1}
      - {expr: *firing, eval_time: 45m}

  - name: waits for memory, with no namespace label
    interval: 1m
    input_series:
      - {series: 'puzzleq_jobs_unfinished{namespace="up"}', values: 0+0x60}
      - {series: 'puzzleq_memory_waiting{instance="always"}', values: 2+0x20}
      - {series: 'puzzleq_memory_waiting{instance="at-times"}', values: 1+0x8 0 1+0x10}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m}
      - expr: *firing
        eval_time: 18m
        exp_samples: [{labels: '{alertname="PuzzleqShortOfMemory"}', value: 1}]

  - name: HTTP errors
    interval: 1m
    input_series:
      - {series: 'puzzleq_jobs_unfinished{namespace="up"}', values: 0+0x60}
      - {series: 'puzzleq_http_requests_seconds_count{namespace="failing",status="200"}', values: 0+10x20}
      - {series: 'puzzleq_http_requests_seconds_count{namespace="failing",status="503"}', values: 0+6x20}
      - {series: 'puzzleq_http_requests_seconds_count{namespace="fine",status="200"}', values: 0+100x20}
      - {series: 'puzzleq_http_requests_seconds_count{namespace="fine",status="404"}', values: 0+100x20}
      - {series: 'puzzleq_http_requests_seconds_count{namespace="fine",status="503"}', values: 0+1x20}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m}
      - expr: *firing
        eval_time: 15m
        exp_samples: [{labels: '{alertname="PuzzleqHttpErrors",namespace="failing"}', value: 1}]
