terraform {
  required_providers {
    rng = { source = "registry.terraform.io/hashicorp/random", version = ">= 3.0" }
  }
}

variable "length" { type = number }

variable "prefix" {
  default  = "t-"
  nullable = false
}

resource "random_string" "this" {
  provider = rng
  length   = var.length
  special  = false
}

output "value" {
  value = "${var.prefix}${random_string.this.result}"
}

output "folder" { value = path.module }
