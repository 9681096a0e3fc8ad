# METADATA
# custom:
#   actions: [delete, replace, forget]
package twin.removal

deny contains sprintf("%s %s %s of %s in [%s] by %s, first %v, at %s", [
	input.action, input.urn, input.name, input.prior.id, input.module.address,
	input.provider.name, input.options.deleteBeforeReplace, input.stack.labels.env,
])
