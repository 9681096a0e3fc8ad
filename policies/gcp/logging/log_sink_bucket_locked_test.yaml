cases:
  - name: not locked
    resources:
      - type: google_logging_project_sink
        properties: {destination: storage.googleapis.com/logs}
      - type: google_storage_bucket
        properties: {name: logs, retention_policy: [{is_locked: false}]}
    expect: fail
  - name: locked
    resources:
      - type: google_logging_project_sink
        properties: {destination: storage.googleapis.com/logs}
      - type: google_storage_bucket
        properties: {name: logs, retention_policy: [{is_locked: true}]}
    expect: pass
  - name: another bucket
    resources:
      - type: google_logging_project_sink
        properties: {destination: storage.googleapis.com/logs}
      - type: google_storage_bucket
        properties: {name: assets}
    expect: pass
  - name: a pending name
    resources:
      - type: google_logging_project_sink
        properties: {destination: storage.googleapis.com/logs}
      - type: google_storage_bucket
        pending: [name]
    expect: undecided
