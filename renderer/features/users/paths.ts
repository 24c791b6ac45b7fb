export const userPaths = {
  list: '/dashboard/users',
  add: '/dashboard/adduser',
  person: (id: string): string => `/dashboard/users/${id}`,
  edit: (id: string): string => `/dashboard/edituser/${id}`,
};
