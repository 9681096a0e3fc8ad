name: gcp
version: 0.1.0
runtime: rego
description: Security and resilience of Google Cloud resources made by the Terraform Google provider.
level: advisory
identity: path
