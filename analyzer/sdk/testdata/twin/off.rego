# METADATA
# custom:
#   level: disabled
package twin.off

deny contains "disabled"
