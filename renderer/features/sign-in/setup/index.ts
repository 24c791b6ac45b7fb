export { CompanyFields, noCompany } from './CompanyFields.tsx';

export const loadFirstRunScreen = () => import('./FirstRunScreen.tsx');
