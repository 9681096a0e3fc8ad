# Every construct that can be converted. It needs no cloud.

terraform {
  required_version = ">= 1.7"
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random", version = "~> 3.6" }
    local  = { source = "registry.terraform.io/hashicorp/local" }
  }
}

provider "random" {}

// A second instance.
provider "random" {
  alias = "other"
}

locals {
  # Names that clash, or that a program reserves.
  name   = "${var.name}-${terraform.workspace}"
  config = { size = var.size } # Reserved.
  notes  = ["a", "b"]

  /*
   * A block comment
   * of two lines.
   */
  nothing = null
}

resource "random_integer" "this" {
  min = 1
  max = var.size * 100 # Inclusive.

  # seed = "unused"
}

resource "random_id" "this" {
  provider = random.other
  count    = 2

  byte_length = count.index + 1
  keepers     = { size = local.config.size }

  lifecycle {
    ignore_changes = [keepers["size"]]

    postcondition {
      condition     = length(self.hex) == 2 * (count.index + 1)
      error_message = "The id ${self.hex} has the wrong length."
    }
  }
}

# Only updated when the size changes, and yet its dependencies then create first.
resource "terraform_data" "name" {
  input = [random_integer.this.result, module.first.value]

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "frozen" {
  input            = var.size
  triggers_replace = local.name
  depends_on       = [module.notes, random_id.this[0], data.local_file.settings]

  lifecycle {
    ignore_changes = all

    precondition {
      condition     = var.size > 0
      error_message = "The size must be positive."
    }
  }
}

resource "terraform_data" "password" {
  input = { password = var.password, pin = var.pins[0] }
}

data "local_file" "settings" {
  filename = "data/settings.json"
}

module "notes" {
  source   = "./modules/note"
  for_each = toset(local.notes)

  title = each.key
  lines = [for name in var.servers : "${local.name}: ${name.host}:${name.port}"]
}

module "first" {
  source    = "./modules/token"
  providers = { rng = random.other }
  length    = var.size
}

# It waits for all in the module, since it names no single output.
resource "terraform_data" "late" {
  input = module.second[*].folder
}

module "second" {
  source = "./modules/token"
  count  = 1
  length = var.size
  prefix = null
}

moved {
  from = random_integer.old
  to   = random_integer.this
}

moved {
  from = module.single
  to   = module.second[0]
}

resource "random_integer" "adopted" {
  for_each = toset(["x", "y", "z"])
  min      = 1
  max      = 9
}

import {
  for_each = { x = 3 }
  to       = random_integer.adopted[each.key]
  id       = "${each.value},1,9"
}

import {
  to = random_integer.adopted["y"]
  id = "4,1,9"
}

removed {
  from = random_pet.gone
  lifecycle {
    destroy = true
  }
}

# The end of main.tf.
