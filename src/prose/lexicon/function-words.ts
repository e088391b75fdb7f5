/** The commonest words of each language in Latin letters. They tell the languages apart, read or not. */
export const FUNCTION_WORDS: Record<string, string> = {
  English: `the of and to in is it that for with as on be are this not or by from at an if you your do any all when was one per non using up out more
    will should must can have has its they them their what which each every never always into about use then only no a so`,
  Spanish: `el la los las de del que y en un una unos por para con sin no es son se su sus al lo le les como pero si ya
    este esta esto estos cada todo todos toda todas nunca cuando tu tus usuario archivo archivos sobre entre más ni o a
    e nada también aunque debe debes hay ha has siempre cualquier datos después antes`,
  German: `der die das den dem des und ist sind nicht ein eine einen einem einer mit von zu zum zur auf für im in an bei
    aus nach dass wenn oder aber auch nie niemals ohne du dir dich sie er es wird werden alle jede jeden jeder kein keine
    deine deinen nutzer benutzer datei über als nur noch was so sich vor nichts immer soll darf`,
  French: `le la les des du de un une et est sont pas ne que qui dans pour avec sur sans vous votre vos ce cette ces au aux
    tous toutes tout jamais mais ou il elle en se si son sa ses à l'utilisateur fichier fichiers être puis chaque tes lui`,
  Portuguese: `o os as um uma do da dos das de que e em na nas nos no para com sem não é são se seu sua seus suas ao aos
    por como mas este esta isso cada todo todos todas nunca quando você usuário arquivo arquivos pelo pela também a`,
  Italian: `il lo la gli le di del della dei delle che e è sono un una uno con senza nel nella al alla ai da dal si
    se ma questo questa ogni tutti tutte tutto mai quando utente all'utente dell'utente anche come più tuo tue a in`,
  Dutch: `de het een en van is zijn niet dat die met voor op aan naar te je jouw als maar ook nooit zonder alle elke deze
    dit wordt worden gebruiker bestand bestanden geen om uit bij over in`,
  Polish: `w z na się nie jest że do dla od po jak ale lub oraz bez czy przez wszystkie każdy nigdy tego jego są być
    użytkownika użytkownikowi plik pliki jeśli o`,
  Czech: `v na se je že do pro od po jak ale nebo bez všechny každý nikdy jsou být uživatele uživateli soubor pokud který a`,
  Turkish: `ve bir bu için ile değil tüm bütün her asla ama veya olarak gibi daha çok sonra önce kullanıcı kullanıcıya
    kullanıcının dosya dosyayı eğer de da`,
  Indonesian: `yang dan di ke dari untuk dengan tidak ini itu jangan semua setiap pada adalah atau anda pengguna tanpa jika akan`,
  Vietnamese: `và của là không các những cho với này được người dùng trong một tất cả khi nếu hãy đừng gửi đến để`,
  Swedish: `och att det är inte en ett som för med på till av om alla aldrig utan användaren filen ska eller varje og ikke til`,
  Romanian: `și în este sunt nu un cu pentru fără la de pe care toate fiecare niciodată utilizatorului fișierul sau dacă să`,
  Finnish: `ja ei että ovat kaikki älä koskaan ilman käyttäjälle käyttäjän tiedosto jos tai mutta tämä kun`,
  Hungarian: `az és hogy nem egy minden soha nélkül felhasználó felhasználónak vagy ha ez meg kell a`,
  Tagalog: `ang ng mga sa na ay hindi huwag lahat para kung ito iyong`,
};
