terraform {
  required_providers {
    local = { source = "registry.terraform.io/hashicorp/local" }
  }
}

variable "title" { type = string }
variable "lines" { type = list(string) }

resource "local_file" "this" {
  filename = "${path.module}/${var.title}.out"
  content  = templatefile("${path.module}/templates/note.tftpl", { title = var.title, lines = var.lines })
}

module "token" {
  source = "../token"
  length = 3
}

output "path" {
  value      = "${path.module}/${var.title}.out"
  depends_on = [local_file.this]
}
