output "strings" {
  description = "What YAML would misread."
  value = [
    "yes", "null", "~", "1.30", "0644", "1e3", "0x1F", "2001-01-01", "12:30", "", " a", "a: b", "a #b", "- a", "*a", "'\"\\",
    "tab\there", "bell\u0007", "é", "$${x}", "%%{x}", "%%{ if }", "${"$"}${var.name}", "two\nlines", "  indented\nline\n", "end\n\n",
  ]
}

output "numbers" {
  value = [1.50, 1e3, -2, 007, 12345678901234567890123, 1 - -var.size, !true, 7 % 4]
}

output "heredocs" {
  value = {
    flush = <<-EOT
      Hello, ${local.name}!
        "quoted" \n $${literal}
      %{for i, server in var.servers~}
      ${i}=${server.host}%{if server.port != 80}:${server.port}%{else} (default)%{endif}
      %{endfor~}
    EOT
    inside = trimspace(<<EOT
  "a" ${var.size}
b
EOT
    )
    text   = " ${~var.size}"
    number = "${var.size}"
  }
}

output "objects" {
  value = {
    computed = { (var.name) = 1, "${var.name}-2" = 2, "for" = 3 }
    repeated = { a = 1, a = 2 }
    keys     = { "a.b" = 1, "$${c}" = 2, null = 3, "<<" = 4, 5 = 6 }
    empty    = [[], {}]
    merged = merge(
      # The defaults.
      { a = 1 },
      [{ b = 2 }, { c = 3 }]... # The rest.
    )
  }
}

output "loops" {
  value = {
    # The variables would hide a renamed name.
    captured = [for config in local.notes : [for name in [config] : "${name}${var.size}${local.name}"]]
    grouped = {
      for server in var.servers : length(server.host) > 1 ? "long" : "short" => server.port...
      if server.port > 0
    }
    splats = [[{ a = [1, 2] }, { a = [3, 4] }][*].a[0], [{ a = [1, 2] }, { a = [3, 4] }].*.a[0], local.notes.0]
  }
}

output "conversions" {
  value = [
    var.size > 0 ? 1 : "a", var.tags, tolist(["a"]) == ["a"], yamlencode({ a = [1] }), var.version_text, var.optional, local.nothing,
    (
      var.size > 1 &&
      var.size < 50
    ),
  ]
}

output "files" {
  value = [jsondecode(data.local_file.settings.content), file("${path.root}/data/${var.name}.txt")]
}

output "modules" {
  value = [{ for key, note in module.notes : key => note.path }, module.second[*].value, module.first.value, module.first.folder, local.from_json]
}

output "function" { value = provider::local::direxists("data") }
output "ids" { value = [random_id.this[*].hex, random_integer.adopted["x"].result, terraform_data.json.output] }

output "secret" {
  value     = [terraform_data.password.input, var.pins]
  sensitive = true
}
