# yaml-language-server: $schema=../docs/template.schema.json
# Loads an old system's customers and their people, from the made-up files in legacy/.
#   sandpiper run examples/migrate.yaml
kind: load
from: ./legacy
to: demo-dev
map:
  customers:
    object: Account
    key: Cust No
    # Keeps the old number, so that a corrected file updates its rows.
    legacyId: AccountNumber
    fields:
      Name: Company
      Industry: {column: Sector, values: {Mfg: Manufacturing, Util: Utilities}}
    ignore: [Internal notes]
  people:
    object: Contact
    fields:
      AccountId: Cust No
      Description: {formula: '"Met in " & {Met in}'}
match:
  Contact: [Email]
check:
  # Nothing is loaded while a person lacks a customer.
  critical: [Contact.AccountId]
