# yaml-language-server: $schema=../docs/template.schema.json
# Seeds the demo sandbox with a masked slice of production. `sandpiper demo` creates both orgs.
#   sandpiper run examples/seed-dev.yaml
kind: copy
from: demo-prod
to: demo-dev
select:
  # Parents come by themselves. A second run updates, and inserts nothing twice.
  - object: Account
    order: CreatedDate DESC
    limit: 20
    children: [Contacts, Opportunities, Cases]
ruleset: standard
masks:
  # Routing rules in the sandbox look at the department.
  Contact.Department: keep
  Contact.Email: {type: email-skew, local: transpose, domain: example.com}
  "*.Fax": nullify
