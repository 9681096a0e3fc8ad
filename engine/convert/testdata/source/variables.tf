variable "name" {
  description = "A name, with no $${expression} in it."
  default     = "default"
}

variable "size" {
  type    = number
  default = 4

  validation {
    condition     = var.size < 100
    error_message = "The size must be below 100."
  }
}

variable "servers" {
  type = list(object({
    host = string # Without a scheme.
    port = optional(number, 80)
  }))
  nullable = false
}

variable "password" {
  type      = string
  sensitive = true
}

variable "pins" {
  type      = list(number)
  sensitive = true
}

variable "version_text" { type = string }

variable "optional" {
  type    = string
  default = "overridden with null"
}

variable "tags" {
  type    = map(string)
  default = { count = 1.50, on = true }
}
