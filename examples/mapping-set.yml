mapping_set_id: https://example.org/mappings/zoo-wildlife
mapping_set_title: Zoo to wildlife park
license: https://creativecommons.org/licenses/by/4.0/
