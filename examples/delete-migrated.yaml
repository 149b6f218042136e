# yaml-language-server: $schema=../docs/template.schema.json
# Takes out what migrate.yaml loaded. Without the right --count it only tells the number.
#   sandpiper run examples/delete-migrated.yaml --count 5
kind: delete
from: demo-dev
select:
  # Their contacts go with them. `sandpiper undo last` brings all back from the recycle bin.
  - object: Account
    where: AccountNumber LIKE 'OLD-%'
