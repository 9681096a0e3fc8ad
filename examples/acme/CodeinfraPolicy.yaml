name: acme
version: 1.2.0
runtime: rego
level: mandatory
