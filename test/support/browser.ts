import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findProgram } from './programs.js';

const executablePath = findProgram('chromium') ?? findProgram('chromium-browser') ?? findProgram('google-chrome');

export const browserNeeds = { Chromium: executablePath };

/** A page in a new browser. `complaints` gathers dialogs, policy violations and requests to anywhere else. */
export async function openPage(options = {}) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true, ...options })).newPage();
  page.setDefaultTimeout(90_000);
  const complaints = [];
  page.on('dialog', (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  page.on(
    'request',
    (request) => /^(?:file:|https?:\/\/127\.0\.0\.1:)/.test(request.url()) || complaints.push(request.url()),
  );
  return { page, complaints };
}

/** Goes to a page of the console, signing in by keyboard. */
export async function signIn(page, url, token) {
  await page.goto(url);
  await page.getByLabel("Reader's token").fill(token);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
}

export async function seriousAxeFaults(page) {
  // With `preload`, axe fetches the stylesheets itself, which the page's policy forbids.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`);
}
