# Collections of the American University in Cairo, from IIIF manifests, or Dublin Core for sound and film.
# Each collection words its labels in its own way.
extends: _contentdm
provider: {en: American University in Cairo, ar-Arab: الجامعة الأمريكية في القاهرة}
country: {en: Egypt, ar-Arab: مصر}
name: {en: American University in Cairo, ar-Arab: الجامعة الأمريكية في القاهرة}
fields:
  cho_title:
    all_of:
      - from: [title, title-english, title-arabic*, title-by-creator, title-inscribed, title-transliteration]
      - {from: title-french, lang: fr}
  cho_alternative: [alternative-title, title-alternative]
  cho_identifier: [identifier, "*-identifier", call-number, contentdm-number]
  cho_creator:
    - creator*
    - {from: architect, label: Architect}
    - {from: artist, label: Artist}
    - {from: author, label: Author}
    - {from: photographer, label: Photographer}
  cho_contributor:
    - contributor
    - {from: collector, label: Collector}
    - {from: compiler, label: Compiler}
    - {from: patron, label: Patron}
    - {from: scribe, label: Scribe}
  cho_publisher: [publisher, state-edition]
  cho_date: &dates {from: [date, date-created, date-built]}
  cho_date_range_norm: *dates
  cho_temporal: date-beginning
  cho_description:
    - from: [description*, printed-material]
    - {from: annotation, label: Annotation}
    - {from: architectural-detail*, label: Architectural detail}
    - {from: dimensions-of-original, label: Dimensions of original}
    - {from: dimensions-of-printed-material, label: Dimensions of print}
    - {from: inscription, label: Inscription}
    - {from: [material, substance], label: Material}
    - {from: [note, notes], label: Notes}
    - {from: photo-term, label: Photo type}
    - {from: [scale, sheet-scale], label: Scale}
    - {from: style-period, label: Style period}
    - {from: technical-details*, label: Technical details}
    - {from: technique*, label: Technique}
  cho_extent:
    - from: [extent, size]
    - {from: [size-*cm, extent-in-cm], label: Size in cm}
    - {from: measurements-*-without-frame, label: Size in cm without frame}
  cho_format: [format, physical-format]
  cho_medium: medium
  cho_is_part_of: [collection, collection-name, digital-collection, relation, series, subseries-*]
  cho_relation: united-nations-record
  cho_language: {from: [language, languages], steps: [split: ":"]}
  cho_provenance: [provenance, source-donation-note, acknowledg*ments]
  cho_coverage: coverage
  cho_spatial: [coverage-spatial*, {from: [location*, site*], steps: &listed [split: ;, split: ؛]}]
  cho_subject:
    - {from: [subject*, topic*, name, project-type], steps: *listed}
    - {from: [keyword, keywords], steps: *listed, label: Keywords}
  cho_type: [genre*, getty-aat, type, type-dcmi, worktype*]
  cho_has_type: {from: [genre*, getty-aat, physical-format, type, type-dcmi, worktype*], steps: *listed}
  cho_dc_rights: [license, access-rights, rights, access]
  agg_is_shown_at:
    wr_id:
      from: id
      steps:
        - replace_pattern:
            '^.*[/:](\w+)[/:](\d+)(/manifest\.json)?$': 'http://digitalcollections.aucegypt.edu/digital/collection/\1/id/\2'
every_resource:
  wr_dc_rights:
    value: >-
      To inquire about permissions or reproductions, contact the Rare Books and Special Collections Library,
      The American University in Cairo at +20.2.2615.3676 or rbscl-ref@aucegypt.edu.
ignore: [source, coordinate*, date-submitted, plate-number]

collections:
  auc/general/abdullah_freres:
    name: {en: Abdullah Frères Album (AUC), ar-Arab: ألبوم الإخوة عبد الله (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/ahmed_toughan_collection:
    name: {en: Ahmed Toughan Cartoons (AUC), ar-Arab: رسوم أحمد طوغان (الجامعة الأمريكية في القاهرة)}
    type: Drawings
  auc/general/alexandria_bombardment:
    name: {en: "Bombardment of Alexandria, 1882 (AUC)", ar-Arab: قصف الإسكندرية عام 1882 (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/ancient_egyptian_paintings:
    name: {en: Ancient Egyptian Paintings (AUC), ar-Arab: اللوحات المصرية القديمة (الجامعة الأمريكية في القاهرة)}
    type: Paintings
  auc/general/arabic_books:
    name: {en: Arabic Books (AUC), ar-Arab: الكتب العربية (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/arabic_manuscripts:
    name: {en: Arabic Manuscripts (AUC), ar-Arab: المخطوطات العربية (الجامعة الأمريكية في القاهرة)}
    type: Manuscripts
  auc/general/campus_photos:
    name: {en: Campus Photographs (AUC), ar-Arab: صور الحرم الجامعي (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/coptic:
    name:
      en: Iryan Moftah Coptic Manuscripts (AUC)
      ar-Arab: مخطوطات عريان مفتاح القبطية (الجامعة الأمريكية في القاهرة)
    type: Manuscripts
  auc/general/creswell:
    name: {en: K. A. C. Creswell Photographs (AUC), ar-Arab: صور كريزويل (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/egypt_artist_oral_history:
    name:
      en: Oral Histories of Egyptian Artists (AUC)
      ar-Arab: التاريخ الشفوي للفنانين المصريين (الجامعة الأمريكية في القاهرة)
    type: Oral History
  auc/general/egyptian_gardens:
    name: {en: Egyptian Gardens (AUC), ar-Arab: الحدائق المصرية (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/fathy:
    name: {en: Hassan Fathy Archives (AUC), ar-Arab: أرشيف حسن فتحي (الجامعة الأمريكية في القاهرة)}
    type: Drawings
  auc/general/films_videos_historic_egypt:
    name: {en: Historic Films and Videos (AUC), ar-Arab: أفلام وتسجيلات تاريخية (الجامعة الأمريكية في القاهرة)}
    type: Historical Videos
  auc/general/hopkins:
    name: {en: Nicholas Hopkins Photographs (AUC), ar-Arab: صور نيكولاس هوبكنز (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/islamic_aa:
    name:
      en: Islamic Art and Architecture Slides (AUC)
      ar-Arab: شرائح الفن والعمارة الإسلامية (الجامعة الأمريكية في القاهرة)
    type: Photographs
  auc/general/kraus_meyerhof:
    name: {en: Kraus-Meyerhof Offprints (AUC), ar-Arab: مستلات كراوس ومايرهوف (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/maps:
    name: {en: Historical Maps (AUC), ar-Arab: الخرائط التاريخية (الجامعة الأمريكية في القاهرة)}
    type: Maps
  auc/general/margo_veillon:
    name: {en: Margo Veillon Art (AUC), ar-Arab: أعمال مارجو فيون (الجامعة الأمريكية في القاهرة)}
    type: Paintings
  auc/general/maritz:
    name: {en: Émile Béchard Photographs (AUC), ar-Arab: صور إميل بيشار (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/marriage_certificates:
    name: {en: Marriage Certificates (AUC), ar-Arab: عقود الزواج (الجامعة الأمريكية في القاهرة)}
    type: Marriage Certificates
  auc/general/napoleonic_egypt:
    name: {en: Napoleonic Egypt (AUC), ar-Arab: مصر في زمن نابليون (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/news:
    name: {en: Newspaper Clippings (AUC), ar-Arab: قصاصات الصحف (الجامعة الأمريكية في القاهرة)}
    type: Serials
  auc/general/nubia:
    name: {en: Ethnographic Survey of Nubia (AUC), ar-Arab: المسح الإثنوغرافي للنوبة (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/oral_histories_reminisnences:
    name: {en: Oral Histories and Reminiscences (AUC), ar-Arab: تاريخ شفوي وذكريات (الجامعة الأمريكية في القاهرة)}
    type: Oral History
  auc/general/parker:
    name: {en: Nile Watercraft Photographs (AUC), ar-Arab: صور مراكب النيل (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/postcards:
    name: {en: Postcards (AUC), ar-Arab: البطاقات البريدية (الجامعة الأمريكية في القاهرة)}
    type: Postcards
  auc/general/qurna_hillside:
    name: {en: Qurna Hillside Oral History (AUC), ar-Arab: التاريخ الشفوي لجبل القرنة (الجامعة الأمريكية في القاهرة)}
    type: Oral History
  auc/general/rare_books:
    name: {en: Rare Books (AUC), ar-Arab: الكتب النادرة (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/saleh_lamei:
    name: {en: Saleh Lamei Drawings (AUC), ar-Arab: رسومات صالح لمعي (الجامعة الأمريكية في القاهرة)}
    type: Drawings
  auc/general/taxiphote_slides:
    name: {en: Taxiphote Slides (AUC), ar-Arab: شرائح تاكسيفوت (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/tutwiler_photographs:
    name: {en: Tutwiler Photographs (AUC), ar-Arab: صور تاتوايلر (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/underwood:
    name: {en: Underwood & Underwood Stereoviews (AUC), ar-Arab: صور أندروود المجسمة (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/university_on_the_square:
    name: {en: University on the Square (AUC), ar-Arab: الجامعة في الميدان (الجامعة الأمريكية في القاهرة)}
  auc/general/van_leo_photographs:
    name: {en: Van-Leo Photographs (AUC), ar-Arab: صور فان ليو (الجامعة الأمريكية في القاهرة)}
    type: Photographs
  auc/general/voice_of_america:
    name: {en: Voice of America (AUC), ar-Arab: صوت أمريكا (الجامعة الأمريكية في القاهرة)}
    type: Radio Program
  auc/general/wassef:
    name: {en: Ramses Wissa Wassef Drawings (AUC), ar-Arab: رسومات رمسيس ويصا واصف (الجامعة الأمريكية في القاهرة)}
    type: Drawings
  auc/general/whos_who_egypt_directories:
    name: {en: Who's Who in Egypt (AUC), ar-Arab: أدلة أعلام مصر (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/general/yearbooks:
    name: {en: Yearbooks (AUC), ar-Arab: الكتب السنوية (الجامعة الأمريكية في القاهرة)}
    type: Books
  auc/serials/student_news:
    name: {en: Student Newspapers (AUC), ar-Arab: الصحف الطلابية (الجامعة الأمريكية في القاهرة)}
    type: Serials
    fields: {dlme_project: {value: dlme-serials}}
