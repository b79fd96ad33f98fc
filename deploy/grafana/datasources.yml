# For the monitoring profile of docker-compose.yml.
apiVersion: 1
datasources:
  - name: Pandu
    type: grafana-postgresql-datasource
    url: postgres:5432
    user: grafana
    isDefault: true
    jsonData: {database: pandu, sslmode: disable}
    secureJsonData:
      password: $GRAFANA_DATABASE_PASSWORD
  - name: Prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
