name: gopack
version: 1.0.0
runtime: go
level: mandatory
