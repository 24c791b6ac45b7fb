import type { UserFields } from '#contract/people/users';
import { searchWords } from '#contract/platform/core';

const firstNames =
  `Aaliyah Adebayo Agnieszka Amir Ana Björn Camille Chidi Dmitri Elena Émile Farah Grace Hana Ibrahim
  Inés Jamal José Kavya Kenji Leila Liam Łucja Malik Mateo Mei Nadia Noah Oluwaseun Omar Priya Quinn Rosa Samir Siobhán
  Søren Tariq Thandiwe Uma Viktor Wei Ximena Yusuf`.split(/\s+/);

const lastNames =
  `Abara Alvarez Andersen Bailey Banerjee Brennan Castillo Chen Cohen Dąbrowski Delgado Dubois Eze Fischer
  García Goldberg Haddad Hoang Ivanov Jackson Jensen Kaplan Kim Kowalski Larsson Lindqvist Mbeki Mendoza Moreau Müller
  Nakamura Nguyễn Novak O'Connor Osei Park Patel Quintero Rahman Rossi Sato Singh Tanaka Usman Vargas Walsh Yılmaz`.split(
    /\s+/,
  );

const departments = [
  'Emergency',
  'Intensive care',
  'Pharmacy',
  'Radiology',
  'Surgery',
  'Paediatrics',
  'Oncology',
];

/** The same number always gives the same person. Addresses and phones are from ranges kept for fiction. */
export function inventedPerson(number: number): UserFields {
  const firstName = firstNames[number % firstNames.length] ?? '';
  const lastName = lastNames[(number * 7) % lastNames.length] ?? '';
  const userName = `${searchWords(firstName.charAt(0) + lastName).join('')}${number}`;
  return {
    userName,
    firstName,
    lastName,
    email: `${userName}@sample.example`,
    mobile: `+131255501${String(number % 100).padStart(2, '0')}`,
    employeeNumber: `S${String(number).padStart(7, '0')}`,
    department: departments[number % departments.length],
  };
}
