# Prometheus alerts for the two promises that depend on the operator.
groups:
  - name: larder
    rules:
      - alert: LarderRobotsGrowingOld
        # Rereads start at 12 h and copies are held back at 24 h. Scale this with --robots-max-age.
        expr: max(larder_oldest_robots_age_seconds) > 18 * 3600
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A robots.txt behind stored copies has not been read for {{ $value | humanizeDuration }}.
          description: At 24 hours that site's copies are held back. Check outbound connections and the site itself.
      - alert: LarderRemovalRequestWaiting
        expr: max(larder_oldest_pending_removal_age_seconds) > 24 * 3600
        labels:
          severity: critical
        annotations:
          summary: A publisher's removal request has waited {{ $value | humanizeDuration }}.
          description: Decide it at /admin.
