# For the monitoring profile of docker-compose.yml.
global:
  scrape_interval: 1m
  evaluation_interval: 1m
rule_files: [alerts.yml]
scrape_configs:
  - job_name: pandu
    authorization: {credentials_file: /run/secrets/metrics_token}
    static_configs: [{targets: ["web:8000"]}]
