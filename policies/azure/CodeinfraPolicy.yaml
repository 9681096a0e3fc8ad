name: azure
version: 0.1.0
runtime: rego
description: Security and resilience of Azure resources made by the Terraform azurerm provider.
level: advisory
identity: path
