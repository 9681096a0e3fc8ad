name: kubernetes
version: 0.1.0
runtime: rego
description: Pod Security Standards and RBAC, for the typed resources and the manifests of the Kubernetes provider.
level: advisory
identity: path
