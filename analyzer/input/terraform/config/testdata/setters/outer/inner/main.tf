variable "label" {}

resource "terraform_data" "named" {
  input = jsonencode({ Label = var.label })
}
