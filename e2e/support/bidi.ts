import type { Browser, BrowserContext } from '@playwright/test';

// Gaps between Playwright's WebDriver BiDi support and Firefox 153 ESR, for which Playwright has no options. Try
// without each on an upgrade of either.

export function adaptProtocol(browser: Browser) {
  const session = Object.getPrototypeOf(browser._connection.toImpl(browser)._browserSession);
  const { send, dispatchMessage } = session;
  // Playwright sets every page's colour scheme, with a command that this Firefox lacks.
  session.send = async function (method, params) {
    return method === 'emulation.setMediaFeaturesOverride' ? {} : send.call(this, method, params);
  };
  // It ignores a download that has no id. The address of a blob is as good as one.
  session.dispatchMessage = function (message) {
    if (message.method?.startsWith('browsingContext.download')) message.params.download ??= message.params.url;
    dispatchMessage.call(this, message);
  };
}

/** Playwright fills a field by assigning its value, which React takes for no change. The browser's own editor is heard. */
export function fillByEditing(context: BrowserContext) {
  return context.addInitScript(() => {
    const insert = (text: string) => void document.execCommand('insertText', false, text);
    Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set() {} });
  });
}
