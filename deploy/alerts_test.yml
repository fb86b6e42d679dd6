# promtool test rules deploy/alerts_test.yml
rule_files:
  - alerts.yml
tests:
  - name: the only publisher is down
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_robots_files', values: 1x30}
      - {series: 'larder_robots_files_failing', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []
  - name: a few of many publishers are down
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_robots_files', values: 100x30}
      - {series: 'larder_robots_files_failing', values: 5x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []
  - name: most sites cannot be reached
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_robots_files', values: 100x30}
      - {series: 'larder_robots_files_failing', values: 80x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderRobotsGrowingOld"}', value: 1}
  - name: the sweep is behind
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_robots_files', values: 100x30}
      - {series: 'larder_robots_files_overdue', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderRobotsGrowingOld"}', value: 1}
  - name: nothing is scraped
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderMetricsAbsent"}', value: 1}
  - name: one replica of two is not scraped
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'up{job="larder",instance="b"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderMetricsAbsent"}', value: 1}
  - name: a replica has lost its database
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderNotReady"}', value: 1}
  - name: an opt-out is damaged
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_opt_outs_damaged', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderOptOutsDamaged"}', value: 1}
  - name: a request has waited two days
    interval: 1m
    input_series:
      - {series: 'larder_ready', values: 1x30}
      - {series: 'larder_oldest_pending_removal_age_seconds', values: 172800x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="LarderRemovalRequestWaiting"}', value: 1}
