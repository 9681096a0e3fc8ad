name: governance
version: 0.1.0
runtime: rego
description: An organisation's rules for any provider. Most are disabled until a policy set configures or enables them.
# The level of a policy that is enabled by being given its settings.
level: mandatory
identity: path
