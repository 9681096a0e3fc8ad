variable "name" {}
variable "owner" {}
variable "team" {}
variable "enabled" {}
variable "retention" { default = 0 }
variable "grants" { type = list(string) }
variable "rules" {
  type = map(object({ port = number, ranges = list(string), logged = optional(bool, false) }))
}

locals {
  rules = merge({ own = { port = 80, ranges = ["0.0.0.0/0"], logged = true } }, var.rules)
}

resource "terraform_data" "rule" {
  for_each = { for name, rule in local.rules : name => rule if rule.port > 0 }
  input    = { port = each.value.port, ranges = each.value.ranges, logged = each.value.logged }
}

resource "terraform_data" "grant" {
  for_each = toset(var.grants)
  input    = each.value
}

resource "terraform_data" "settings" {
  input = {
    owner     = var.owner
    team      = var.team
    retention = var.retention
    mode      = var.enabled ? "on" : "off"
    fixed     = "in the module"
  }
}

module "inner" {
  source = "./inner"
  label  = "${var.name}-1"
}
