groups:
  - name: pandu
    rules:
      - alert: PanduDown
        expr: absent(pandu_cap_idr)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Pandu gives no metrics."}
      - alert: PanduCapNear
        expr: pandu_spent_idr >= 0.8 * (pandu_cap_idr > 0)
        labels: {severity: warning}
        annotations: {summary: "80% of the monthly cap is spent."}
      - alert: PanduCapReached
        expr: pandu_cap_reached{scope!="student"}
        labels: {severity: critical}
        annotations: {summary: "The monthly cap of the {{ $labels.scope }} {{ $labels.course }} refuses answers."}
      - alert: PanduStudentCapReached
        expr: pandu_cap_reached{scope="student"}
        labels: {severity: warning}
        annotations: {summary: "A student's daily cap refuses answers in {{ $labels.course }}."}
      - alert: PanduForecastOverCap
        expr: pandu_forecast_idr > (pandu_cap_idr > 0)
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "At this pace the month passes its cap."}
      - alert: PanduCompactionLow
        expr: pandu_compaction_ratio < 0.9 * pandu_compaction_ratio_target
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "Compaction in {{ $labels.course }} is a tenth under its target."}
      - alert: PanduCitationQualityLow
        expr: pandu_citation_quality < 0.8
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "Citation quality in {{ $labels.course }} is under 0.80."}
      - alert: PanduSlow
        expr: pandu_latency_p95_seconds > pandu_latency_target_seconds
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "Today's p95 latency is over its target."}
      - alert: PanduProviderDown
        expr: pandu_model_up == 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.model }} at {{ $labels.provider }} is not called."}
      - alert: PanduSummariesBehind
        expr: pandu_summary_wait_seconds > 900
        labels: {severity: warning}
        annotations: {summary: "Summaries are falling behind. Is the worker running?"}
