variable "from_file" {}
variable "from_default" { default = "a default" }
variable "from_flag" { default = "overridden" }

module "service" {
  source = "./outer"
  name   = "a literal"
  rules = {
    web = { port = 443, ranges = ["10.0.0.0/8"] }
    ssh = {
      port   = 22
      ranges = ["10.1.0.0/16", var.from_file]
    }
  }
  grants  = ["read", "everything"]
  owner   = var.from_default
  team    = var.from_flag
  enabled = false
}
