// The benchmarks' data. A row follows from its number, so a check needs no copy of what was loaded.
const SYLLABLES = 'bar cel dov fen gur hal jor kav lum mor nes pol quin ras sev tur vol wen xan yor zel'.split(' ');
const INDUSTRIES = ['Energy', 'Banking', 'Retail', 'Education', 'Media', 'Insurance'];
const CITIES = ['Denver', 'Austin', 'Portland', 'Madison', 'Tucson', 'Raleigh', 'Boise'];
const TITLES = ['Buyer', 'Head of Operations', 'Analyst', 'Site Manager', 'Controller'];
const CONTACTS_PER_ACCOUNT = 4;

const pick = (list, number) => list[number % list.length];
const scatter = (number, salt) => Math.imul(number + salt, 2654435761) >>> 0;

/** A made-up word, which no list of fake names can give back by chance. */
function word(number, salt, syllables) {
  let text = '';
  for (let rest = scatter(number, salt), i = 0; i < syllables; i++, rest = Math.floor(rest / SYLLABLES.length)) {
    text += pick(SYLLABLES, rest);
  }
  return text[0].toUpperCase() + text.slice(1);
}

const phone = (number, salt) => `+1 ${200 + (scatter(number, salt) % 700)} 7${String(number % 1e6).padStart(6, '0')}`;

/** Accounts and their contacts, so many rows in all. The last tenth of the accounts have a parent. */
function customers(rows) {
  const accounts = Math.round(rows / (CONTACTS_PER_ACCOUNT + 1));
  const roots = Math.ceil(accounts * 0.9);
  return {
    roots,
    Account: {
      count: accounts,
      masked: ['Name', 'Phone'],
      row: (i) => ({
        Ext__c: `A${i}`,
        Name: `${word(i, 1, 5)} Works`,
        Phone: phone(i, 2),
        Industry: pick(INDUSTRIES, i),
        BillingCity: pick(CITIES, i),
        Description: `Buys ${pick(INDUSTRIES, i + 1).toLowerCase()} services and renews every ${2 + (i % 11)} months`,
        'Parent.Ext__c': i < roots ? '' : `A${i - roots}`,
      }),
    },
    Contact: {
      count: rows - accounts,
      masked: ['FirstName', 'LastName', 'Email', 'Phone'],
      row: (i) => {
        const [FirstName, LastName] = [word(i, 3, 3), word(i, 4, 4)];
        return {
          Ext__c: `C${i}`,
          FirstName,
          LastName,
          Email: `${FirstName}.${LastName}${i}@customer.example`.toLowerCase(),
          Phone: phone(i, 5),
          Title: pick(TITLES, i),
          // Siblings lie far apart, as they do in an org that has grown over years.
          'Account.Ext__c': `A${i % accounts}`,
        };
      },
    },
  };
}

/** A contact as an export has it, in 20 columns. */
function exportedContact(i) {
  const id = (prefix, number) => `${prefix}5g${String(number).padStart(10, '0')}AAA`;
  const { FirstName, LastName, Email, Phone, Title } = customers(5).Contact.row(i);
  const day = (year, salt) => new Date(Date.UTC(year, 0, 1 + (scatter(i, salt) % 9000))).toISOString();
  return {
    Id: id('003', i),
    AccountId: id('001', i >> 2),
    Salutation: pick(['Mr.', 'Ms.', 'Dr.'], i),
    FirstName,
    LastName,
    Email,
    Phone,
    MobilePhone: phone(i, 6),
    Title,
    Department: pick(['Finance', 'Purchasing', 'Operations'], i),
    Birthdate: day(1965, 7).slice(0, 10),
    MailingStreet: `${1 + (i % 900)} ${word(i, 8, 3)} Road`,
    MailingCity: pick(CITIES, i),
    MailingState: pick(['CO', 'TX', 'OR', 'WI', 'AZ', 'NC', 'ID'], i),
    MailingPostalCode: String(10000 + (scatter(i, 9) % 89999)),
    MailingCountry: 'United States',
    LeadSource: pick(['Web', 'Phone Inquiry', 'Other'], i),
    HasOptedOutOfEmail: String(i % 7 === 0),
    CreatedDate: day(2000, 10),
    Description: `Met ${FirstName} at the fair and agreed to call in week ${1 + (i % 52)}`,
  };
}

/** CSV text, in pieces. No value here needs quotes. */
function* csv(row, from, to) {
  yield `${Object.keys(row(from))}\n`;
  for (let start = from; start < to; start += 5000) {
    yield Array.from({ length: Math.min(5000, to - start) }, (_, i) => `${Object.values(row(start + i))}\n`).join('');
  }
}

module.exports = { csv, customers, exportedContact };
