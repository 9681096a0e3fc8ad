# METADATA
# custom:
#   kind: provider
package twin.region

deny contains {"message": "not on the moon", "path": "config.region"} if not input.properties.config.region == "moon-1"
