# Scrapes Larder with its admin key. List each replica, and not the load balancer before them.
scrape_configs:
  - job_name: larder
    authorization:
      # A copy of admin-key from the data folder, or what --admin-key is given. Only Prometheus should be able to read it.
      credentials_file: larder-admin-key
    static_configs:
      - targets: ["127.0.0.1:8080"]

rule_files:
  - alerts.yml
