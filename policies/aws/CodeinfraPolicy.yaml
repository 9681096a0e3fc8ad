name: aws
version: 0.1.0
runtime: rego
description: Security and resilience of AWS resources made by the Terraform AWS provider.
level: advisory
identity: path
