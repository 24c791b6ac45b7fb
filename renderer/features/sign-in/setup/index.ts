export { CompanyFields, noCompany } from './CompanyFields.tsx';

export const loadFirstRunScreen = async () => (await import('./FirstRunScreen.tsx')).FirstRunScreen;
