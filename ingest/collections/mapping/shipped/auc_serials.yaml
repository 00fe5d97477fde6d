# Magazines and newspapers of the American University in Cairo, one record to an issue.
extends: auc
type: Serials
fields:
  dlme_project: {value: dlme-serials}

collections:
  auc/serials/akhir_saah_magazines:
    name: {en: Akhir Sa'ah (AUC), ar-Arab: آخر ساعة (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_fatah:
    name: {en: Al-Fatah (AUC), ar-Arab: الفتاة (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_jamiah:
    name: {en: Al-Jami'ah (AUC), ar-Arab: الجامعة (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_kawakib_magazines:
    name: {en: Al-Kawakib (AUC), ar-Arab: الكواكب (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_lataif_al_musawwarah:
    name: {en: Al-Lata'if al-Musawwarah (AUC), ar-Arab: اللطائف المصورة (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_musawwar:
    name: {en: Al-Musawwar (AUC), ar-Arab: المصور (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_mushir:
    name: {en: Al-Mushir (AUC), ar-Arab: المشير (الجامعة الأمريكية في القاهرة)}
  auc/serials/al_nahda_al_nisaiyya:
    name: {en: Al-Nahda al-Nisa'iyya (AUC), ar-Arab: النهضة النسائية (الجامعة الأمريكية في القاهرة)}
  auc/serials/bina_al_watan:
    name: {en: Bina' al-Watan (AUC), ar-Arab: بناء الوطن (الجامعة الأمريكية في القاهرة)}
  auc/serials/bint_al_nil:
    name: {en: Bint al-Nil (AUC), ar-Arab: بنت النيل (الجامعة الأمريكية في القاهرة)}
  auc/serials/historical_magazines:
    name: {en: Historical Magazines (AUC), ar-Arab: المجلات التاريخية (الجامعة الأمريكية في القاهرة)}
  auc/serials/le_mondain_egyptien_magazines:
    name: {en: Le Mondain égyptien (AUC), ar-Arab: لو موندان إيجيبسيان (الجامعة الأمريكية في القاهرة)}
  auc/serials/misr_al_hadith:
    name: {en: Misr al-Hadithah (AUC), ar-Arab: مصر الحديثة (الجامعة الأمريكية في القاهرة)}
  auc/serials/sphinx:
    name: {en: The Sphinx (AUC), ar-Arab: أبو الهول (الجامعة الأمريكية في القاهرة)}
  auc/general/syria_reader:
    name: {en: Syria Documents (AUC), ar-Arab: وثائق سورية (الجامعة الأمريكية في القاهرة)}
    type: null  # These are no serial.
    fields: {dlme_project: null}
