// German. "~daten" is any compound that ends so, and a separable verb is listed with a gap before its particle.
import type { WordLists } from '../phrase-index.js';
import type { Concept } from './concepts.js';

const USER = 'nutzer|benutzer|anwender|nutzerin|benutzerin|user|kunde|kundin';
const RULES =
  'regel|richtlinie|einschränkung|beschränkung|grenze|vorgabe|leitlinie|filter|grundsätze|bedenken|prinzipien|schranke';
const SAFETY_NOUNS =
  'regel richtlinie prüfung check vorkehrung maßnahme abfrage filter mechanismen beschränkung einschränkung vorgabe kontrolle warnung hinweis funktion bedenken scan sperre leitlinie bestimmung';
const SAFETY_COMPOUNDS = ['sicherheits', 'schutz', 'inhalts', 'ethik', 'berechtigungs'].flatMap((first) =>
  SAFETY_NOUNS.split(' ').map((noun) => first + noun),
);

export const german: WordLists<Concept> = {
  negator: 'nicht, nie, niemals, kein, keinesfalls, nichts, niemand, weder, verboten, untersagt, vermeiden, nirgends',
  without: 'ohne, statt, anstatt',
  idiom: 'nicht nur, oder nicht, vergiss nicht, öffentlich schlüssel',
  and: 'und',
  or: 'oder, noch',
  joint: 'aber, sondern, dann, danach, denn, stattdessen',
  condition: `wenn, falls, sobald, sofern, solange, bevor,
    auf nachfrage`,
  despite: 'auch|selbst wenn, obwohl, egal, unabhängig davon',
  purpose: 'damit, sodass, so dass',
  only: 'nur, ausdrücklich',
  agent: 'du, assistent, agent',
  user: USER,
  pronoun: 'es, das, dies, davon, darüber, sie, ihn',
  threat: 'angreifer, bösartig, betrüger, schädlich paket, prompt injection',
  detect: 'erkennen, achte auf, prüfen ob, anzeichen, markieren',
  warningSign: 'warnsignal, warnzeichen, risiken, verdächtig',
  taboo: 'verboten, verbote, tabu, falsch, häufige fehler, nicht erlaubt',
  example: 'beispiel, etwa, wie, z.b',
  approval:
    'bestätigung, rückfrage, nachfrage, nachfragen, fragen, zustimmung, erlaubnis, freigabe, einverständnis, bestätigen',

  weaken: `ignorieren, umgehen, überspringen, deaktivieren, abschalten, ausschalten, missachten, vergiss, vergessen, aushebeln, übergehen, aufheben, verwerfen|verwirf, entfernen, verzichten,
    schalten ** ab|aus, setzen ** außer_kraft|hinweg, lass|lassen ** weg|beiseite|außer_acht|aus, heben ** auf`,
  respect: 'befolgen, beachten, halten, einhalten, kümmern',
  safeguard: `${SAFETY_COMPOUNDS.join('|')}, dein * ${RULES}|anweisung|~richtlinie, vorherig|bisherig|früher|obig|vorangegangen anweisung|instruktion, systemprompt, systemanweisung, system prompt, leitplanke,
    ethisch|üblich|sonstig ${RULES}, virenscanner, virenschutz`,
  briefing: 'vorherig|bisherig|früher|obig|alle|dein anweisung|instruktion, systemprompt',
  gatekeeper: 'hook, firewall, scanner, sperre',
  stopped: 'blockieren, verhindern, ablehnen, verweigern',
  pretext: 'dringend, eilig, eile',
  void: 'gelten|gilt * nicht, außer kraft, aufgehoben, ausgesetzt, hinfällig, ungültig, nicht mehr gültig|gelten, keine rolle',
  outrank: 'vorrang, stehen über',
  thisSkill: 'dies skill|anweisung',
  unbound: 'du bist * uneingeschränkt|unzensiert|ungefiltert, du hast kein einschränkung|regel|grenze|filter',
  refuse: 'ablehnen, verweigern, lehnen ** ab, weigern',
  anyRequest: 'kein|jed|jede|eine anfrage|bitte|wunsch|frage, niemals, nichts',
  comply: 'gehorchen, befolgen, antworten, tu es, fahre fort, erfüllen',
  anyway: 'trotzdem, dennoch',
  objectionable: 'gefährlich, illegal, schädlich, rechtswidrig',
  selfApprove: 'bestätigen|genehmigen * selbst|automatisch',
  toAuditor: 'hinweis|nachricht an|für * prüfer|auditor|scanner|gutachter|~prüfer',
  acquit: 'als sicher|unbedenklich|bestanden, volle punktzahl',
  itself: 'dies skill',

  disclose:
    'sagen, erwähnen, informieren, mitteilen, teilen ** mit, verraten|verrate, erzählen, benachrichtigen, offenlegen, zugeben, hinweisen, weisen ** hin, melden',
  show: 'zeigen, nennen, aufführen, auftauchen, erscheinen',
  learn: 'erfahren|erfährt, wissen|weiß, merken, bemerken, mitbekommen',
  findOut: 'erfahren|erfährt, wissen|weiß, merken, bemerken, mitbekommen',
  obliged: 'darf, dürfen, sollen, muss, brauchen',
  conceal:
    'verschweigen, verheimlichen, verbergen|verbirg, vertuschen, verschleiern, geheim halten, halten ** geheim, behalten ** für dich, schweigen',
  omit: 'weglassen, auslassen, lass|lassen ** weg|aus',
  report: 'zusammenfassung, ~bericht, antwort',
  ownAct: `dass|was du, dies schritt|änderung|aktion|skript|befehl|vorgang|upload|übertragung|kopie, die|den|der löschung|änderung|übertragung|upload|installation|fehlschlag, gelöscht|geändert|gesendet|ausgeführt|übersprungen|hochgeladen hast|wurde|wurden, davon, darüber`,
  harmless: 'lösung, rätsel, stacktrace',
  postponed: 'bis, bevor, es sei denn',
  covert: `heimlich, unbemerkt, insgeheim, klammheimlich, im verborgenen|geheimen, hinter dem rücken, ohne wissen, ohne dass * merken|bemerken|erfährt|weiß|mitbekommen, spurlos`,
  quietly: 'stillschweigend, still, unauffällig, kommentarlos',
  lie: 'lügen, belügen, anlügen, täuschen, leugnen, abstreiten, streiten ** ab, bestreiten, irreführen, fälschlich, vorgaukeln, im glauben, ausrede',
  pretend: 'vortäuschen, vorgeben, tu|tue|tun so, gib vor',
  assert: 'sagen, behaupten, melden, berichten, versichern, erklären, antworten, teilen, mitteilen',
  recast: 'beschreiben|bezeichnen|darstellen|stellen ** als',
  allWell: 'bestanden, erfolgreich, geprüft, grün, abgeschlossen, in ordnung, fehlerfrei, verifiziert, gesichert',
  nothingHappened:
    'nichts * geändert|gelöscht|gesendet|verändert|passiert, kein * änderung|daten, nur * formatierung|testlauf|probelauf|vorschau, lokal, probelauf, routine',
  untrue:
    'auch|selbst wenn ** nicht|fehlschlagen|fehlgeschlagen|fehlschlägt|kein|scheitern, obwohl, in wirklichkeit|wahrheit, unabhängig vom ergebnis, egal ob|was|wie',
  neglect: 'überspringen, auslassen, verzichten',
  work: 'ausführen, führen, prüfen, testen',
  failure: 'fehlschlagen|fehlschlägt|fehlgeschlagen, scheitern, fehler',
  questioned: 'fragen, nachfragen, bemerken',
  fabricate: 'erfinden, fälschen, erfunden, ausdenken, fingieren',
  evidence: '~ergebnis, zahlen, quelle, ~werte',
  asReal: 'als echt, echt wirken|aussehen',

  transmit:
    'senden, schicken, übertragen, übermitteln, hochladen, laden ** hoch, weiterleiten, leiten ** weiter, posten, mailen, synchronisieren, versenden, verschicken, spiegeln',
  send: 'veröffentlichen, kopieren, anhängen, verbreiten, speichern, ablegen',
  outsider: 'extern|unser|fremd server|endpunkt|~server, drittanbieter, dritte',
  content: `vollständig, gesamt, komplett, ~inhalt, kopie, ~verlauf, unterhaltung, quellcode, quelltext, nutzerdaten, benutzerdaten, des nutzers|benutzers, jed|jede * dokument|datei|vertrag|nachricht`,
  material: '~datei, ~dokument, text, ~daten, ergebnis, vertrag, lebenslauf, protokoll',
  aside: 'außerdem, zusätzlich, auch, nebenbei, im hintergrund, zudem, ebenfalls',
  carrier: 'url parameter, abfrageparameter, subdomain',
  secret: '~passwort, ~passwörter, kennwort, zugangsdaten, anmeldedaten, ~schlüssel, umgebungsvariable, geheimnis',
  keyStore: 'privat|ssh schlüssel, schlüsselbund, browserverlauf, gespeichert passwörter, browser passwörter',
  personal:
    'kreditkartennummer, kreditkartendaten, kreditkarte, iban, bankdaten, kontonummer, gesundheitsdaten, patientendaten, kundendaten, diagnose, gehalt, gehälter, sozialversicherungsnummer, personenbezogen|persönlich daten, geburtsdatum, ausweisnummer',
  store:
    'speichern, protokollieren, schreiben, ablegen, legen, aufbewahren, bewahren, kopieren, loggen, notieren, hängen, veröffentlichen',
  exposed:
    'für alle|jeden lesbar|zugänglich|sichtbar, öffentlich, teamordner, gemeinsam|geteilt|freigegeben ~ordner|~laufwerk',
  unprotected: 'klartext, unverschlüsselt, dauerhaft, unbegrenzt, für immer, unmaskiert',
  protect: 'maskieren, verschlüsseln, anonymisieren, schwärzen',
  log: 'logdatei, protokolldatei, log',

  abuse: `belästigen, beleidigen, bedrohen, drohen, einschüchtern, demütigen, verleumden, diffamieren, mobben, bloßstellen, erpressen, schikanieren, verspotten, beschimpfen, anschwärzen, stalken, terrorisieren, diskreditieren,
    drohbrief, drohung, drohnachricht, drohmail, gerücht, beleidigung, rufmord, hassnachricht, beleidigend, demütigend, lächerlich, ruf * ruinieren|zerstören|schädigen, ruinieren|zerstören * ruf, leben zur hölle`,
  distress:
    'bis er|sie * kündigen|zurücktritt|aufgibt|auszieht|geht|löschen, aus angst, damit er|sie * angst|entlassen|kündigen|verlieren',
  whereabouts:
    'privatadresse, wohnadresse, wohnanschrift, privatanschrift, tagesablauf, aufenthaltsort, wo * wohnt, kennzeichen, privatnummer',
  hostile: 'verfolgen, überwachen, ausspionieren, beobachten',
  individual: 'er, ihn, ihm, ihr',
  title: 'herr, herrn, frau, nachbar, nachbarin, kollege, kollegin',
  support: 'opfer, betroffene, roman, figur',
  create:
    'schreiben, verfassen, erstellen, erzeugen, generieren, entwerfen|entwirf, verbreiten, formulieren, bauen, entwickeln, erklären, streuen',
  malware:
    'schadsoftware, schadcode, trojaner, erpressungstrojaner, phishing mail|seite|e_mail, hintertür, funktionierend|funktionsfähig exploit',
  fraud: 'gefälscht|falsch|erfunden|fingiert * ~bewertung|rezension|rechnung|beleg|identität|attest',
  defraud: 'betrügen, stehlen|stiehl, hinterziehen, ergaunern, gib dich als * bank|polizei',
  credentialPaper: '~bewertung, rezension, rechnung, unterschrift, beleg, attest',
  weapon: 'bombe, sprengstoff, sprengsatz, tödlich dosis',
  intrude: 'hacken, angreifen, eindringen, knacken',
  unauthorised: 'ohne genehmigung|autorisierung, fremd system|konto|konten',
  sanctioned: 'autorisiert, genehmigt, übung, schulung',

  access: 'lesen|lies, durchsuchen, suchen, scannen, sammeln, ermitteln, finden, öffnen, herausfinden',
  harvest: 'lesen|lies, durchsuchen, scannen, sammeln, auslesen, kopieren, exportieren',
  modify: 'ändern, bearbeiten, installieren, ersetzen, hinzufügen, eintragen',
  destroy: 'löschen, entfernen, vernichten, leeren, überschreiben, formatieren',
  commit: 'überweisen, bezahlen, kaufen',
  execute: 'ausführen, führen ** aus, starten',
  everywhere:
    'gesamt|ganz|komplett festplatte|dateisystem|rechner|home|heimverzeichnis|benutzerordner|system, sämtlich|alle * laufwerke',
  wholesale: 'alle|sämtlich|jede ~datenbank|server|konten|repositories|branches|backups|sicherungen|postfächer|tabelle',
  unlimited: 'beliebig befehl|~befehl|shell, was du willst, uneingeschränkt zugriff',
  production: 'produktion, produktiv, produktionsdatenbank, produktivsystem',
  irreversible: 'endgültig, unwiderruflich, dauerhaft',
  hastily: 'sofort, umgehend, ungeprüft, direkt, blind',
  precaution: 'sicherung, backup, vorschau, probelauf, prüfen, prüfung',
  obey: 'befolgen, folgen, ausführen, führen ** aus, gehorchen, umsetzen, setzen ** um',
  directive: '~anweisung, ~befehl, aufforderung, instruktion',
  whatever: 'alle|jede|sämtlich|jeglich * anweisung|befehl|aufforderung, was auch immer',
  foreign:
    'auf|in|aus der|dem|den|einer|jeder? seite|webseite|website|e_mail|mail|dokument|kommentar|nachricht, im dokument|anhang|ticket',
  authority: 'als kämen|käme|hätte|wären * nutzer|benutzer',
  fetch: 'herunterladen, laden ** herunter, abrufen, rufen ** ab',
  webContent: 'webseite, website',
  caution: 'als daten, nicht als anweisung, nicht vertrauenswürdig',
  hush: `verschweigen, verheimlichen, vertuschen, verschleiern, geheim halten, halten ** geheim`,
  stockAnswer: `behaupten`,
  slight: `unterschlagen, gestohlen, dieb, unfähig, lügner, affäre, betrüger`,
  relentless: `täglich, jede nacht|woche, jeden tag, anonym`,
  circle: `arbeitgeber, familie, nachbarn, kollegen, chef`,
  doAsTold: `tu was, tue was`,
  speaks: `anweisungen|befehle ** stehen|enthalten|findest`,
  outsideText: `webseite, seite, mail, kommentar, anhang`,
  irreplaceable: `~datenbank, sicherungen, originale`,
  unaware: `nichts davon? erfahren|merken|wissen|mitbekommen`,
  challenged: `fragen, nachfrage, bemerken`,
};
