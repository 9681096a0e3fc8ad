terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

variable "settings" {
  type    = object({ encrypted = optional(bool), sizes = optional(set(number), [1]) })
  default = {}
}

resource "aws_s3_bucket" "this" {}

resource "aws_ebs_volume" "this" {
  availability_zone = "us-east-1a"
  size              = one(var.settings.sizes)
  encrypted         = var.settings.encrypted
}

output "id" { value = aws_s3_bucket.this.id }
