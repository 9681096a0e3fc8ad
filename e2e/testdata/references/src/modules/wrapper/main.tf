variable "buckets" { type = map(string) }

locals {
  wanted = { for name, id in var.buckets : name => id if name != "bare" }
}

module "block" {
  source   = "../block"
  for_each = local.wanted
  bucket   = each.value
}
