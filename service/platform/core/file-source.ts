/** A file that can be read from any point, whether it lies on a disk or in the database. */
export interface FileSource {
  size: number;
  /** The bytes from `start` up to, and not including, `end` or the end of the file. */
  read(start: number, end: number): Promise<Buffer>;
}
