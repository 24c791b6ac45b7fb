// The least that an Electron app can do: one window of the console's size, with one word in it.
import { app, BrowserWindow } from 'electron';

app.setPath('userData', process.env.LANYARD_HOME);
app
  .whenReady()
  .then(() =>
    new BrowserWindow({ width: 1366, height: 820 }).loadURL('data:text/html,<p>Empty</p>'),
  );
