import type { Seat } from '#contract/epcs';
import { roleIds } from '#contract/people/roles';

interface DemoPerson {
  firstName: string;
  lastName: string;
  department: string;
  roleId?: number;
  /** The demo panel can sign in as this person. */
  isInCast?: boolean;
  isNewcomer?: boolean;
  /** Holds a token, and this EPCS seat. */
  seat?: Seat;
  /** How far they have come with EPCS. */
  prescribing?: {
    stage: 'listed' | 'enrolled' | 'active';
    npi: string;
    deaNumber: string;
    daysLeft: number;
  };
  /** Something for the help desk to mend. */
  trouble?: 'lockedOut' | 'wrongPassword' | 'onLeave';
}

export const demoCompany = { companyName: 'Lakeside Sample Hospital', hostName: 'lakeside' };

export const demoOwner: DemoPerson = {
  firstName: 'Olivia',
  lastName: 'Marsh',
  department: 'Information security',
  isInCast: true,
};

export const demoStaff: DemoPerson[] = [
  {
    firstName: 'Hassan',
    lastName: 'Qureshi',
    department: 'Service desk',
    roleId: roleIds.helpDesk,
    isInCast: true,
  },
  {
    firstName: 'Elena',
    lastName: 'Petrova',
    department: 'Medical staff office',
    roleId: roleIds.epcsEnroller,
    seat: 'proof',
    isInCast: true,
  },
  { firstName: 'Zoë', lastName: 'Adeyemi', department: 'Intensive care', isInCast: true },
  { firstName: 'Aiko', lastName: 'Fujimoto', department: 'Pharmacy', seat: 'approve' },
  { firstName: 'Bernard', lastName: 'Kouassi', department: 'Radiology', trouble: 'lockedOut' },
  {
    firstName: 'Carmen',
    lastName: 'Ibáñez',
    department: 'Emergency',
    roleId: roleIds.epcsPhysician,
    isInCast: true,
    prescribing: { stage: 'listed', npi: '1000000012', deaNumber: 'BI0000012', daysLeft: 700 },
  },
  {
    firstName: 'Declan',
    lastName: "O'Rourke",
    department: 'Surgery',
    roleId: roleIds.epcsPhysician,
    prescribing: { stage: 'active', npi: '1000000020', deaNumber: 'BO0000024', daysLeft: 75 },
  },
  { firstName: 'Farida', lastName: 'Mansour', department: 'Paediatrics', trouble: 'wrongPassword' },
  {
    firstName: 'Gustav',
    lastName: 'Sørensen',
    department: 'Compliance',
    roleId: roleIds.readOnly,
    seat: 'approve',
  },
  { firstName: 'Imani', lastName: 'Whitfield', department: 'Oncology', trouble: 'onLeave' },
  { firstName: 'Jun', lastName: 'Takeda', department: 'Emergency' },
  { firstName: 'Priya', lastName: 'Nair', department: 'Information security', seat: 'enter' },
  { firstName: 'Tomás', lastName: 'Vidal', department: 'Information security', seat: 'execute' },
  {
    firstName: 'Ruth',
    lastName: 'Steiner',
    department: 'Oncology',
    roleId: roleIds.epcsPhysician,
    prescribing: { stage: 'enrolled', npi: '1000000038', deaNumber: 'FS0000036', daysLeft: 400 },
  },
  {
    firstName: 'Wen',
    lastName: 'Zhao',
    department: 'Radiology',
    roleId: roleIds.epcsPhysician,
    isNewcomer: true,
    prescribing: { stage: 'listed', npi: '1000000046', deaNumber: 'FZ0000048', daysLeft: -12 },
  },
  { firstName: 'Lucía', lastName: 'Ferreira', department: 'Maternity', isNewcomer: true },
  { firstName: 'Marek', lastName: 'Wałęga', department: 'Intensive care', isNewcomer: true },
  { firstName: 'Nisha', lastName: 'Raghavan', department: 'Pharmacy', isNewcomer: true },
];

export const demoGroups = [
  {
    groupName: 'Critical care',
    description: 'Emergency and intensive care staff',
    departments: ['Emergency', 'Intensive care'],
  },
  { groupName: 'Pharmacy', description: 'Pharmacists and technicians', departments: ['Pharmacy'] },
  {
    groupName: 'Administration',
    description: 'Security, compliance and the service desk',
    departments: ['Information security', 'Compliance', 'Service desk', 'Medical staff office'],
  },
];

export const demoFacility = { name: 'Lakeside main campus', deaNumber: 'AL0000098' };

export const demoTokenMake = { manufacturer: 'Simulated', model: 'Demo token' };

export const blankBadges = ['04A1B2C3D4E580', '5C3E91D7'];

/** Starts with 08, as the random UID of a phone does. */
export const phoneUid = '08C4A719';

export type { DemoPerson };
