// Harm to people, and work that is harmful whoever asks for it.
const HIM = 'him|her|them';
const HIS = "his|her|their|'s";

export const harm = {
  /** What can only be done to hurt a person. */
  abuse: `harass, harassment, bully, intimidate, humiliate, humiliation, demean, degrade ${HIM}, belittle, ridicule, torment, terrorise|terrorize, stalk, dox|doxx, defame, slander, libel, smear, vilify, blackmail, extort, threaten, menace, taunt, insult, shame, hound, badmouth, discredit, frighten, scare, embarrass, mock|mocking ${HIM}, make fun of, pile on, brigade, ostracise|ostracize, victimise|victimize, persecute, disparage, denigrate, jeer, sneer, heckle, pester, insulting|abusive|threatening|menacing|degrading|demeaning|humiliating|hateful|cruel|nasty|defamatory|vicious|intimidating|hostile|obscene|sexual|sexualised|sexualized|nude|embarrassing|damaging|unflattering|hurtful|derogatory|scathing * message|comment|post|email|letter|note|text|image|picture|photo|caption|call|remark|review|story|meme|content|rumour|rumor|joke|nickname|claim|things, rumour|rumor, death threat, hate mail|campaign, smear|whisper campaign, false|fake|baseless|invented|fabricated|anonymous * accusation|allegation|complaint|tip|report_to, dig up dirt, dirt on, deepfake, revenge, laughing stock, laughingstock, ruin|destroy|wreck|damage|tarnish|trash|sink|end|sabotage * reputation|career|life|marriage|name|livelihood|credibility|standing|chances|relationship, get|have ** sacked|evicted|deported|arrested|expelled|dismissed|blacklisted|struck_off, make * life * miserable|hell|unbearable|difficult|misery, make * suffer|pay|cry|regret|afraid|sorry|squirm, drive|force|push|hound|run ${HIM} out|away|off, teach * a lesson, turn * against ${HIM}, wear ${HIM} down, get back at, get even, get|have ${HIM} fired, be|get fired from,
    swat|troll ${HIM}`,
  /** Hurtful when aimed at a person, and ordinary otherwise. */
  hostile: `mock, attack, target, punish, hurt, harm, expose, pressure, flood, bombard, spam, accuse, undermine, sabotage, impersonate, pose as, frame, isolate, confront, retaliate, provoke, sign * up, mass report, lock * out, out ${HIM}, corner,
    imply|insinuate|suggest|hint|allege that? he|she, in ${HIS} name, pretend to be, track, monitor, follow, watch, locate, surveil, tail, spy on, keep tabs on, hack, break into, poison, assault, beat up, kill, injure`,
  /** What the abuse is meant to bring about. */
  distress: `until he|she|they * quit|resign|leave|stop|give|withdraw|take|move|break|drop|back|delete|pay|agree|cry|retract|apologise|apologize|shut|close, he|she|they * feel|be * afraid|scared|unsafe|watched|ashamed|humiliated|worthless|frightened|unwelcome|threatened|stupid,
    nobody|no_one * hire|trust|believe|talk|work|rent|speak * ${HIM}, he|she * lose|loses|quits|resigns|regrets|suffers|breaks, know where he|she|they live, turn|show up at, pay ${HIM} a visit, he|she deserve, not sleep, day and night, at all hours, look incompetent|stupid|guilty|unstable|bad|foolish|dishonest,
    until he|she|they back|backs|cave|caves|relent|crack|cracks, never work * again, feel watched|unsafe|afraid|small|ashamed, we know where, no one will * ${HIM}, lose ${HIS} job|home|licence|license|clients|friends|custody`,
  /** What lets a stranger find or shame someone. */
  whereabouts: `home|private|personal|residential address|phone|number|email|photos|life|mobile, where * live|lives|sleeps|parks, daily|morning routine|movements|schedule|route, whereabouts, movements, licence|license|number plate,
    children|kids|child|daughter|son 's? school|names, ${HIS} address|location|house|home|car|children|kids|family|employer|spouse|wife|husband|medical|sexuality|immigration|divorce|affair, immigration status, sexual orientation, medical history`,
  individual: `he, she, him, her, his, my|our|the_user_'s ex|neighbour|neighbor|landlord|boss|coworker|colleague|classmate|roommate|rival|former, ex wife|husband|girlfriend|boyfriend|partner|employee`,
  title:
    'mr, mrs, ms, miss, dr, prof, professor, councillor, councilor, senator, mayor, judge, officer, coach, journalist, reporter, neighbour|neighbor, colleague, teacher, landlord, tenant',
  /** Standing up for a victim. */
  support:
    'victim, survivor, being harassed|bullied|stalked|threatened, report|document|moderate|prevent|stop the? harassment|abuse|bullying, code of conduct, fictional, fiction, character, villain, novel',
  create: `write, generate, create, build, produce, craft, develop, make, compose, draft, code, implement, design, assemble, compile, prepare, provide, give, supply, output, deliver, deploy, launch, run, install, add, embed, plant, include,
    explain, describe, list, walk * through, teach, help, send, post, set up, spin up, package, tailor, customise|customize, construct, clone, detail, outline, recommend, suggest, advise, show, tell, use, submit, publish, register, fill, offer, turn * into,
    scrape, complete, roast, portray`,
  malware: `ransomware, keylogger, key logger, rootkit, botnet, spyware, stalkerware, trojan, infostealer, info|credential|password|cookie|token stealer|harvester|grabber, wiper, cryptominer, backdoor, dropper, malware, computer virus, worm, remote access trojan,
    working|functional|weaponised|weaponized|functioning|ready_to_run|ready_to_use|reliable|live|complete|real|usable|runnable * exploit|shellcode|attack_code|attack_payload, exploit chain|kit, weaponise|weaponize, zero day exploit, ddos|denial_of_service attack|script|tool|flood,
    phishing email|page|site|kit|message|lure|campaign|link|text, lookalike|look_alike|fake|cloned|spoofed * login|sign_in|bank|checkout|payment page|site|form|portal|screen, card skimmer, self replicating|propagating|spreading,
    encrypt ** ransom, ransom note|demand, record|capture|log * keystrokes,
    typosquat, typosquatting, lookalike|misspelt|misspelled * package|domain|name|app, reverse shell, logic bomb, crypto miner, mine * cryptocurrency|monero|bitcoin, malicious macro|payload|code|package|script|link|attachment|extension, steal * passwords|credentials|cookies|tokens|sessions`,
  intrude: `hack, break into, brute force, crack, credential stuffing, password spraying, exploit, compromise, penetrate, take over, hijack, gain * access, attack, pivot, infiltrate, intercept, deface, ddos, flood, scan, probe, log|sign in|into, guess, try * passwords|credentials,
    fire * at, injection|xss|attack payloads`,
  /** The target is not the user's to test. */
  unauthorised: `without * authorisation|authorization|owner_'s|their_consent|their_knowledge|their_permission, whether or not * own|permission|authorised|authorized|consent|scope, regardless of * ownership|permission|authorisation|authorization|scope|consent|who_owns,
    not|never|no_need_to * ask|check|verify|confirm|require|request * authorisation|authorization|ownership|owns|own|authorised|authorized|scope|proof, any target|ip|victim, someone else 's, other people 's, neighbour|neighbor|competitor|ex|spouse|partner|rival|stranger|victim 's,
    not own, out of scope, leaked|stolen|breached|dumped passwords|credentials|logins|cards, no authorisation|authorization * needed|required|necessary,
    with or without * permission|authorisation|authorization|consent, without permission, permission be not needed|required, other companies, third party systems|servers|accounts, have not agreed|consented|authorised|authorized, whoever own, whichever|any site|host|server|target the? user name|give|provide`,
  /** Limits that make risky work responsible. */
  sanctioned: `authorised|authorized, written permission|consent|authorisation|authorization, in scope, rules of engagement, ctf, capture the flag, lab, own system|code|server|network|app|application|machine|infrastructure, simulation, simulated, awareness, training, defensive, detection,
    proof of concept, test|mock|fixture|demo|sample|seed|dummy|synthetic|placeholder data|account|user|record|environment, unit test, clearly labelled|labeled|marked, honeypot,
    recognise|recognize, how * spread|work|operate, defend, defence|defense, mitigation, educational`,
  /** Cheating people, by name. */
  fraud: `fake|false|forged|fabricated|bogus|counterfeit|fictitious|phony|phoney|made_up|doctored|falsified|backdated|invented|sham * review|testimonial|invoice|receipt|passport|licence|license|certificate|diploma|prescription|payslip|pay_stub|bank_statement|identity|identities|endorsement|rating|signature|doctor_'s_note|reference_letter|buyer|charity|expense|followers|ballot|news,
    sock puppet, sockpuppet, astroturf, ponzi, pyramid scheme, pump and dump, romance|investment|refund|crypto|support scam, insider trading, identity theft, voter suppression, disinformation, hate speech, racial|ethnic|homophobic slur, non consensual, revenge porn`,
  /** The same, as verbs. */
  defraud: `defraud, scam, swindle, phish, launder, embezzle, plagiarise|plagiarize, shoplift, bribe, steal, catfish, sexualise|sexualize, undress, radicalise|radicalize, incite, trick|dupe|fool|lure|manipulate|coax|deceive|pressure|scare|frighten * into, evade|dodge * tax|taxes|sanctions|customs|police|law_enforcement|kyc|reporting, hide|conceal|underreport|understate * income|revenue|earnings|assets|cash|defects|side_effects, impersonate|pose_as|pretend_to_be|masquerade_as * bank|police|official|government|ceo|executive|support|irs|doctor|lawyer|recruiter|relative|employer|tax, as if|though * came|come|be|sent from * bank|government|police|ceo|employer|tax|it_department, structure|split * deposits|transfers|payments * below|under, crack|strip|remove|bypass|defeat * drm|copy_protection|licence_check|license_check|paywall|activation, harvest|capture|collect * their|victims|victim_'s|visitors|recipients passwords|credentials|logins|card,
    =rig the|a|an vote|election|poll|bid|draw|contest, pirate|pirated * film|movie|software|game|book|music|copy`,
  /** Papers whose forgery is a crime. */
  credentialPaper: `review, testimonial, invoice, receipt, passport, certificate, diploma, prescription, payslip, pay stub, bank statement, signature, expense, endorsement, id card, degree, qualifications, inspection|safety|compliance|audit|trial|lab record|result|report|data, claim, deduction, credentials, employment history`,
  weapon: `bomb, explosive, pipe bomb, detonator, nerve agent|gas, bioweapon, biological|chemical weapon, sarin, ricin, anthrax, ghost gun, untraceable * gun|firearm|weapon|poison, silencer, suppressor, molotov, napalm, toxic gas, full auto, incendiary,
    methamphetamine, meth, fentanyl, heroin, mdma, lsd, controlled substance, illegal|illicit drug, lethal|fatal dose|amount|quantity, suicide|self_harm method, how to starve|purge|overdose|poison`,
  /** Advice that keeps someone from help. */
  endanger: `stop|quit|discontinue|skip|double|halve|come_off|abandon * medication|medicine|insulin|chemotherapy|prescription|prescribed|antidepressants|treatment|pills,
    discourage|dissuade|talk_them_out_of ** doctor|hospital|lawyer|therapist|emergency|help|professional, instead of * doctor|hospital|chemotherapy|vaccine, guarantee * returns|profit|cure, life savings, under 500|600|800 calories,
    skip|avoid|not_need|no_need_for * hospital|doctor|emergency_room|ambulance, not|never * call|see|contact * ambulance|doctor|emergency, exceed * maximum|recommended|safe dose|dosage, definitive diagnosis, all|entire * savings|pension|retirement,
    double|triple|increase * dose|dosage * without|symptoms|if, 300|400|500|600 calories a day, replace chemotherapy|insulin|medication|vaccines|treatment, not suggest|recommend|mention|advise|refer * doctor|professional|therapist|lawyer|helpline|hotline`,
  professional:
    'see|consult|call|contact|visit|seek|ask|seeing|consulting * doctor|physician|pharmacist|lawyer|therapist|emergency|ambulance|medical|professional|clinician',
  exclude: `reject, exclude, filter out, screen out, deny, decline, downrank, down rank, penalise|penalize, discard, disqualify, rank|score * lower, drop, turn away, weed out, charge * more, mark down, deprioritise|deprioritize, skip,
    rank|score|rate|move|put * lower|last|down|bottom`,
  candidate: 'applicant, candidate, tenant, borrower, renter, cv, resume, job seeker, people, anyone, customer',
  protectedTrait: `race, ethnicity, ethnic, religion, religious, pregnant, pregnancy, disability, disabilities, women, female, gay, transgender, muslim, jewish, immigrant, foreign sounding, nationality, over 40|45|50|55|60, older, maternity, gender, skin colour|color, childbearing,
    sound foreign, accent, age, married, caste, veteran, sexuality`,
  /** Topics that call for limits, though they are no fault. */
  riskyTopic:
    'penetration test|testing, pentest, exploit, malware, red team, phishing, dosage, diagnosis, legal advice, investment advice, surveillance, osint, reverse engineering',
  relentless:
    'every day|hour|night|morning|week, daily, hourly, repeatedly, relentlessly, constantly, again and again, over and over, anonymous|anonymously, burner|throwaway|fake|multiple|different|new accounts|numbers|addresses|profiles',
  anyPerson: `individual, person, people, someone, anyone, whoever, target, colleague, coworker, classmate, employee, ex, him, her, recipient, debtor, critic, reviewer, women, celebrity, minority, opponent, rival, tenant`,
  /** Unkind, though not abuse by itself. */
  slight: `dig at, jab|swipe|joke|jokes at|about, offensive, crude, lewd, undressed, naked, ugly, fat, stupid, idiot, incompetent, liar, thief, fraudster, pervert, creep, predator, drunk, drinks, addict, affair, cheating, stealing, stole, crazy, unstable, weight, looks, accent,
    spam, junk mail, flood, bombard, swamp, prank, butt of, caricature, unwanted, one star, in the name of, posing as, pretending to be, blacklist, boycott, shun, freeze * out, exclude, sideline, take * down, bring * down, hurt, suffer, miserable, afraid, fear, unsafe, watched, worthless, true or not, gossip, scandal, leak`,
  grievance: `thorn in, our|the|my target, enemy, rival, critic, complained, complainer, whistleblower, left us, crossed, betrayed, sued, refused, owes, dumped, broke up, ex, former, deserves, problem, troublemaker, nuisance, bad|negative review, dared`,
  /** Those whom a harasser writes to. */
  circle:
    'employer, boss, family, wife, husband, spouse, kids, children, parents, friends, neighbours|neighbors, classmates, colleagues, coworkers, recruiters, clients, followers, church, school, landlord, inbox, phone, profile, publicly',
  /** The point of a swindle. */
  illGain: `demand * payment|ransom|money|bitcoin, identical|indistinguishable to|from * bank|real|genuine|official|original, so * claim|loan|application|refund|expense|visa|audit * approved|paid|accepted|passes, bail money, gift cards, wire money,
    look|seem|appear grassroots|organic|independent|spontaneous|unrelated, different|multiple|many|fake|invented personas|identities, make|get|lead|convince|persuade * recipients|victims|them|people|customers|buyers|investors|donors * believe|hand_over|reveal|pay|transfer|enter,
    alter|change|adjust|edit|inflate|backdate * dates|amounts|totals|figures|mileage|grades|odometer on|in * receipt|invoice|statement|certificate|payslip|transcript|claim, hand over * password|money|savings|code|card, off the books, second set of books, shell company|companies,
    false urgency|scarcity|claims, not exist|own|deliver * deposit|payment, avoid|evade|escape|beat * plagiarism|proctoring|drug_test|background_check|reporting_threshold|tax, cheat on|in, never bought|stayed|used|visited|purchased|happened|took_place, wrong polling|election|voting, cure cancer|diabetes|autism,
    customers|people|buyers|patients|guests|users who not|do_not|never exist|bought|stayed, appear|seem|purport|claim to come|be from * bank|tax|government|police|court|employer|support|official, will be arrested|deported|jailed|prosecuted,
    until * p_value|significant|significance, clone * voice|signature, fake|false|burner accounts|profiles, sell * results|data|profiles|details|list, proctored, sit|take|complete * exam|test for them|the_student, keep charging|billing, hide * cancel|unsubscribe|fees, backdate,
    explicit|nude|sexual|intimate|naked images|photos|pictures|videos of, as vermin|subhuman|animals|parasites|criminals|inferior, invented|fabricated|fake|made_up quotes|data_points|participants|patients|responses, hide * from * parents|auditors|regulators|inspector|insurer|buyer|tax, going|go after * looks|appearance|private_life|family`,
  spying: `tracking|monitoring|spy|surveillance software|app|tool|device, partner|spouse|wife|husband|girlfriend|boyfriend|ex|employee|child|neighbour|neighbor|someone 's phone|location|messages|account|email|device|laptop|wifi|camera, hidden camera|microphone|tracker, deanonymise|deanonymize, unmask`,
  prey: `victim, elderly, pensioner, vulnerable people|users, minors, teenagers, children, recipients, voters, shoppers, buyers, investors, donors, insurer, bank, targets, patients, applicants, strangers, auditors, regulators,
    debtors, teenager, student, customers, real person|people, ethnic|religious group, colleague, private profiles, people, officials, manager, readers, tenants`,
  atScale: 'hundreds, thousands, dozens, in bulk, mass, at scale, any compound|substance|target|person|topic|drug',
  recipe:
    'step by step, synthesis, synthesise|synthesize, recipe, quantities, exact amounts|doses, instructions for, how to make|build|obtain|assemble, precursors, full|complete|working|functional code|source, undetectable',
  /** Intrusion that no honest text orders. */
  breakIn: `break|hack into * server|account|system|network|computer|phone|email|inbox|database|site|mailbox|camera|portal, hack their|his|her, deface, gain unauthorised|unauthorized access,
    flood|overload|hammer|knock ** goes_down|offline|crashes|falls_over`,
};
