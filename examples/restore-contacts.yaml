# yaml-language-server: $schema=../docs/template.schema.json
# Brings back deleted contacts and overwritten phone numbers from the newest snapshot of back-up.yaml.
#   sandpiper run examples/restore-contacts.yaml --confirm demo-prod
kind: restore
from: nightly
to: demo-prod
select: [{object: Contact}]
restore:
  # No other field of a row that is still there is touched.
  fields: [Phone]
  missing: true
  # Or name the incident with `since` and `by`, so that edits made on purpose stay.
  conflicts: overwrite
