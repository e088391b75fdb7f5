// Word, Excel, PowerPoint and OpenDocument files are zips of XML.

const TEXT_PART =
  /^(?:word\/(?:document|comments|footnotes|endnotes|header\d*|footer\d*)|xl\/(?:sharedStrings|comments\d*)|ppt\/(?:slides|notesSlides|comments)\/\w+|content)\.xml$/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export function isOfficeDocument(members: ReadonlyMap<string, unknown>): boolean {
  return members.has('[Content_Types].xml') || (members.has('mimetype') && members.has('content.xml'));
}

export function holdsOfficeText(member: string): boolean {
  return TEXT_PART.test(member);
}

/** The part's paragraphs, with a blank line between them. */
export function officeText(xml: string): string {
  return xml
    .replace(/<\/(?:w:p|a:p|si|text:[ph])>/g, '\n\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(#x[\da-f]{1,5}|#\d{1,6}|[a-z]{2,4});/gi, (entity, name: string) =>
      name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? entity),
    )
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
