# Prometheus alerts for the promises that depend on the operator. alerts_test.yml has their cases.
groups:
  - name: larder
    rules:
      - alert: LarderMetricsAbsent
        # Without metrics, none of the alerts below can fire.
        expr: absent(larder_ready) or up{job="larder"} == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Larder's metrics cannot be read.
          description: Check that the server runs, and that the scrape has the admin key.
      - alert: LarderNotReady
        expr: larder_ready == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: A replica serves nothing.
          description: It has lost its database, or is older than its data. Its log has the cause.
      - alert: LarderOptOutsDamaged
        expr: max(larder_opt_outs_damaged) > 0
        labels:
          severity: critical
        annotations:
          summary: An opt-out cannot be read, so nothing is fetched.
          description: Stop the server and run larder check.
      - alert: LarderRobotsGrowingOld
        # One publisher that is down is nothing that an operator can mend. A sweep that is behind is, and so is
        # whatever keeps many sites from answering at once.
        expr: >
          max(larder_robots_files_overdue) > 0
          or (max(larder_robots_files_failing) > 1 and max(larder_robots_files_failing) > max(larder_robots_files) / 4)
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} robots.txt files behind stored copies are growing too old."
          description: At --robots-max-age their sites' copies are held back. Check outbound connections and the log.
      - alert: LarderRemovalRequestWaiting
        expr: max(larder_oldest_pending_removal_age_seconds) > 24 * 3600
        labels:
          severity: critical
        annotations:
          summary: A publisher's removal request has waited {{ $value | humanizeDuration }}.
          description: Decide it at /admin.
