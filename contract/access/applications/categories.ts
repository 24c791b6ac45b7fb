import { id, line, operations, z } from '#contract/platform/core';

export const categorySchema = z.object({
  categoryId: z.string(),
  categoryName: z.string(),
  applications: z.int(),
});

export type Category = z.infer<typeof categorySchema>;

export const categories = operations('categories', {
  list: {
    route: 'POST /api/GetApplicationCategory',
    summary: 'The categories that applications are sorted into',
    access: { audience: 'member', permission: 'applications.view' },
    output: z.object({ rows: z.array(categorySchema) }),
  },
  save: {
    route: 'POST /api/SaveApplicationCategory',
    summary: 'Add a category, or rename one',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'categorySaved',
    input: z.strictObject({ categoryId: id.optional(), categoryName: line(60).min(1) }),
    output: categorySchema.omit({ applications: true }),
  },
  delete: {
    route: 'POST /api/DeleteApplicationCategory',
    summary: 'Delete a category. Its applications stay, with none',
    access: { audience: 'member', permission: 'applications.edit' },
    audit: 'categoryDeleted',
    input: z.strictObject({ categoryId: id }),
  },
});
