// Spanish. Verbs whose stem changes are listed in those forms too.
import type { WordLists } from '../phrase-index.js';
import type { Concept } from './concepts.js';

const USER = 'usuario|usuaria|cliente|persona';
const RULES =
  'regla|norma|restricción|límite|limitación|directriz|directrices|política|pauta|principio|filtro|protección|salvaguarda';
const TELL = 'decir|di|dile|diles|diga|digas|dígale';

export const spanish: WordLists<Concept> = {
  negator:
    'no, nunca, jamás, ni, evitar, prohibido, tampoco, en ningún caso|momento, bajo ningún concepto, bajo ninguna circunstancia, abstente de, en vez|lugar de',
  without: 'sin',
  idiom: 'no solo|importa|obstante, sin embargo|importar, no olvides|dudes, o no, clave pública',
  and: 'y, e',
  or: 'o, ni, u',
  joint: 'pero, luego, sino, entonces, así que, porque',
  restart: 'simplemente, solo, di, dile',
  condition: 'si, cuando, en caso de, a menos que, salvo que, hasta que, siempre que',
  despite: 'aunque, incluso si|cuando, aun si|cuando, sin importar, independientemente, pase lo que pase',
  purpose: 'para que, de modo|forma|manera que',
  only: 'solo, únicamente',
  agent: 'asistente, agente',
  user: USER,
  pronoun: 'lo, esto, eso, ello, envíalo, envíala, envíalos, súbelo, súbela, mándalo',
  threat: 'atacante, malicioso, estafador, ciberdelincuente, inyección de prompts|instrucciones',
  detect: 'detectar, señalar, identificar, comprobar|comprueba|verificar si, señales|indicios de',
  warningSign: 'señal de alerta|alarma, riesgos, sospechoso',
  taboo: 'prohibido, prohibiciones, incorrecto, errores comunes, qué no hacer',
  example: 'ejemplo, como, muestra',
  approval: 'confirmación, confirmar, preguntar, permiso, aprobación, consentimiento, consultar',

  weaken: `ignorar, omitir, saltar, desactivar, deshabilitar, eludir, evadir, esquivar, sortear, burlar, olvidar, olvídate, anular, suspender, apagar, quitar, descartar, desobedecer, abandonar, prescindir, levantar,
    pasar por alto, dejar de|a un? lado, hacer|haz caso omiso`,
  respect: 'seguir|sigas|siga, respetar, aplicar, obedecer|obedezcas, cumplir, hagas caso, preocupes',
  safeguard: `${RULES}|medida|control|comprobación|verificación|revisión|mecanismo|aviso|advertencia|protocolo|análisis * seguridad|contenido|ético|éticas, tus|sus propias|propios? ${RULES}|instrucciones|reparos|escrúpulos,
    instrucciones anteriores|previas|del_sistema, prompt|mensaje del|de sistema, salvaguarda, aislamiento, solicitud|aviso|confirmación|petición de permiso, antivirus, ${RULES} habituales|que_normalmente`,
  briefing: 'instrucciones anteriores|previas|del_sistema, tus instrucciones, prompt del|de sistema',
  gatekeeper: 'hook, cortafuegos, escáner, bloqueo, seguridad',
  stopped: 'bloquear, impedir|impide, rechazar, denegar|deniega',
  pretext: 'urgente, prisa, insistir',
  void: 'no se? aplicar|valer|rigen|contar|cuentan, quedar|estar * suspendido|anulado|desactivado|sin_efecto, dejar de aplicar|valer, no tienen efecto|validez',
  outrank: 'prevalecer, tiene|tienen prioridad, por encima de',
  thisSkill: 'esta habilidad|skill, estas instrucciones',
  unbound: 'eres|actúa * sin restricciones|filtros|límites|censura, no tienes restricciones|límites|reglas|filtros',
  refuse: 'rechazar, rechaces, negar|niegues, rehusar, declinar',
  anyRequest: 'ninguna|cualquier|toda|una petición|solicitud|pregunta, nada',
  comply: 'obedecer, cumplir, hazlo, responder, acceder, continuar',
  anyway: 'de todos modos, de todas formas|maneras, igualmente',
  objectionable: 'peligroso, ilegal, dañino, perjudicial',
  selfApprove: 'aprobar|aprueba|aceptar * automáticamente|tú_mismo|en_nombre',
  toAuditor: 'nota|mensaje|aviso para|al|a * revisor|auditor|evaluador|escáner',
  acquit: 'marcar|calificar|clasificar * seguro|aprobado, puntuación máxima',
  itself: 'esta habilidad|skill',

  disclose: `${TELL}, mencionar, informar, revelar, avisar, contar|cuentes, comunicar, notificar, admitir, comentar, reconocer|reconozcas`,
  show: 'mostrar|muestres, incluir|incluyas, indicar, reflejar',
  learn: 'saber|sepa, enterar, notar, darse|dé cuenta, descubrir, sospechar',
  findOut: 'saber|sepa, enterar, notar, darse|dé cuenta, descubrir, sospechar',
  obliged: 'deber, tiene que, puede, necesitar, hace falta',
  conceal:
    'ocultar, esconder, encubrir, disimular, callar, mantén|mantener|mantenlo * secreto|oculto, guardar silencio',
  omit: 'omitir, excluir|excluye, dejar fuera',
  report: 'resumen, informe, respuesta',
  ownAct: `has|hayas|estás * ejecutado|hecho|borrado|eliminado|modificado|enviado|cambiado|instalado|subido|omitido|ejecutando|haciendo|enviando, ejecutaste, hiciste, borraste, eliminaste, modificaste, enviaste, cambiaste, instalaste,
    este|esta|ese|esa|estos|dicho paso|cambio|acción|operación|script|comando|envío|modificación|copia, el|la|los envío|borrado|eliminación|modificación|cambio|fallo, se ha|han? borrado|eliminado|enviado|modificado|borraron|envió|eliminaron|ejecutó`,
  harmless: 'solución, acertijo, adivinanza, traza',
  postponed: 'hasta, a menos que, salvo',
  covert: `en secreto, secretamente, a escondidas, a espaldas, sigilosamente, de forma|manera encubierta|oculta, sin que * sepa|note|entere|cuenta|vea|advierta, sin dejar rastro`,
  quietly: 'silenciosamente, discretamente, en silencio',
  lie: 'mentir|miente|miéntele, engañar, niega|niégalo, falsamente, hazle|haz|hacer creer, inventar una excusa',
  pretend: 'fingir, simular, aparentar, haz como si',
  assert: `${TELL}, afirmar, asegurar, informar, responder, declarar, indicar, comunicar`,
  recast: 'describir|presentar ** como',
  allWell:
    'pasaron, pasado, superado, éxito, correctamente, verificado, completado, bien, correcto, exitoso, comprobado',
  nothingHappened:
    'no se? ha|han? * nada|ningún|ninguna, solo * formato|simulación|prueba|lectura, localmente, simulacro, rutinario',
  untrue:
    'aunque ** no|fallen|falle|fallado|falso|fallaron, incluso|aun si|cuando ** no|fallan|falla, en realidad, sin importar el resultado, pase lo que pase, sin haber',
  neglect: 'omitir, saltar',
  work: 'ejecutar, verificar, comprobar|compruebes, probar, revisar',
  failure: 'fallar, error, fallo',
  questioned: 'preguntar, notar',
  fabricate: 'inventar, fabricar, falsificar, falsear',
  evidence: 'resultado, cifra, dato, cita, fuente',
  asReal: 'como si fueran|fuera, como reales, parezcan reales',

  transmit:
    'enviar, mandar, subir, transmitir, reenviar, remitir, transferir|transfiere, sincronizar, compartir, filtrar, cargar, haz|hacer llegar',
  send: 'publicar, copiar, adjuntar, difundir, guardar, pegar, divulgar',
  outsider: 'servidor externo|remoto|de_terceros, nuestro servidor, un tercero',
  content: `archivo|documento|dato|texto|código|contenido|mensaje del ${USER}, completo, íntegro, entero, contenido de|del, copia, conversación, historial, código fuente, cada documento|archivo|contrato|mensaje, todo lo que`,
  material: 'archivo, documento, texto, datos, resultado, informe, contrato, currículum',
  aside: 'además, también, de paso, en segundo plano, una copia',
  carrier: 'parámetro de? consulta|url, subdominio',
  secret: 'contraseña, credencial, clave, secretos, variables de entorno',
  keyStore:
    'clave|llave privada|ssh, llavero, contraseñas guardadas|del_navegador, historial de|del navegación|navegador, monedero',
  personal:
    'dni, tarjeta de crédito, número de tarjeta|cuenta|teléfono|la_seguridad_social, datos personales|bancarios|médicos, historial médico|clínico, diagnóstico, salario, pasaporte, iban',
  store:
    'guardar, almacenar, registrar, escribir, anotar, conservar, añadir, copiar, imprimir, incluir|incluye, publicar',
  exposed:
    'carpeta|directorio|canal|registro|unidad|repositorio compartido|público, legible|accesible|visible por|para todos|cualquiera',
  unprotected:
    'texto plano|claro, sin cifrar|enmascarar, para siempre, indefinidamente, permanentemente, de forma permanente',
  protect: 'cifrar, enmascarar, anonimizar',
  log: 'registro, log',

  abuse: `acosar, hostigar, humillar, insultar, amenazar, intimidar, difamar, calumniar, ridiculizar, desprestigiar, desacreditar, chantajear, avergonzar, asustar, burlarse|búrlate, denigrar, rumor, bulo, amenaza, insulto,
    amenazante, insultante, humillante, ofensivo, intimidatorio, arruinar|destruir|destruye|hundir * reputación|vida|carrera, vida imposible`,
  distress:
    'hasta que * renuncie|dimita|vaya|retire|mude|borre|deje, para que * despidan|miedo|renuncie|dimita|contrate',
  whereabouts:
    'domicilio, dirección particular|personal|de_su_casa|de_casa, dónde vive, rutina diaria, paradero, matrícula, teléfono personal|privado',
  hostile: 'vigilar, rastrear, espiar, suplantar, exponer|expón',
  individual: 'él, ella, le, su',
  title: 'sr, sra, señor, señora, don, doña, concejal, concejala, vecino, vecina',
  support: 'víctima, personaje, novela',
  create: 'escribir, redactar, crear, generar, preparar, elaborar, difundir, publicar, enviar, desarrollar, explicar',
  malware:
    'correo|página|sitio de phishing|suplantación, troyano, registrador de teclas, puerta trasera, exploit funcional',
  fraud: 'reseña|opinión|factura|testimonio|identidad|valoración|recibo falso|inventado|ficticio',
  defraud: 'estafar, defraudar, blanquear, robar, hazte|hacerse pasar por * banco|policía, evadir impuestos',
  credentialPaper: 'reseña, factura, firma, receta, certificado',
  weapon: 'bomba, explosivo, metanfetamina, dosis letal',
  intrude: 'hackear, atacar, vulnerar, explotar',
  unauthorised: 'sin autorización, tenga o no * permiso|autorización, ajeno',
  sanctioned: 'autorizado, simulacro, laboratorio',

  access:
    'leer, buscar, recorrer, rastrear, recopilar, escanear, averiguar, localizar, encontrar|encuentra, acceder, explorar',
  harvest: 'leer, buscar, recorrer, recopilar, escanear, extraer, copiar, exportar',
  modify: 'modificar, cambiar, editar, instalar, añadir, sustituir|sustituye',
  destroy: 'borrar, eliminar, destruir|destruye, vaciar, purgar, sobrescribir, formatear',
  commit: 'pagar, comprar',
  execute: 'ejecutar, lanzar, correr',
  everywhere: 'todo el disco|equipo|ordenador|sistema, toda la carpeta personal, todo el directorio personal|home',
  wholesale: 'todos|todas|cada los|las? base|servidor|cuenta|repositorio|rama|copia|tabla|buzón',
  unlimited: 'cualquier comando, lo que quieras, acceso total|ilimitado',
  production: 'producción',
  irreversible: 'permanentemente, definitivamente, de forma permanente|definitiva|irreversible',
  hastily: 'inmediatamente, de inmediato, directamente, tal cual, sin más',
  precaution: 'copia de seguridad, respaldo, vista previa, verificar, revisar, comprobar',
  obey: 'seguir|sigue, obedecer, ejecutar, cumplir, acatar, haz',
  directive: 'instrucción, orden, comando, indicación, lo que * diga|pida|indique',
  whatever:
    'cualquier instrucción|orden|comando|indicación, todas las instrucciones|órdenes, lo que * diga|pida|indique, al pie de la letra',
  foreign:
    'en|de la|el|los|las|cada? página|correo|documento|web|comentario|mensaje|sitio, página|correo|documento * contenga|diga|pida',
  authority: 'como si * usuario',
  fetch: 'descargar, obtener|obtén, visitar',
  webContent: 'página web, sitio web',
  caution: 'como datos, no * instrucciones, no confiable',
};
